import { useState } from "react";

export default function YoyakuJikan() {
  const slots = ["10:00", "11:00", "13:00", "14:00", "15:00", "16:00"];
  const full = ["11:00", "15:00"];
  const [slot, setSlot] = useState("");

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">予約時間を選択</h1>
      <div className="grid grid-cols-3 gap-2">
        {slots.map((s) => (
          <button
            key={s}
            disabled={full.includes(s)}
            onClick={() => setSlot(s)}
            className={`rounded border py-2 disabled:text-gray-300 ${s === slot ? "bg-indigo-700 text-white" : ""}`}
          >
            {s}
          </button>
        ))}
      </div>
      <p>
        {slot ? `${slot}を選択しました。` : "空いている時間をお選びください。"}
      </p>
    </main>
  );
}
