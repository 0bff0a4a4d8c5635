import { useState } from "react";

export default function HabitWeek() {
  const days = ["M", "T", "W", "T", "F", "S", "S"];
  const [done, setDone] = useState<number[]>([0, 2]);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Morning walk</h1>
      <div className="grid grid-cols-7 gap-1">
        {days.map((d, i) => (
          <button
            key={i}
            aria-pressed={done.includes(i)}
            onClick={() =>
              setDone((v) =>
                v.includes(i) ? v.filter((x) => x !== i) : [...v, i],
              )
            }
            className={`aspect-square rounded-full ${done.includes(i) ? "bg-green-700 text-white" : "bg-gray-100"}`}
          >
            {d}
          </button>
        ))}
      </div>
      <p>{done.length} of 7 days this week</p>
    </main>
  );
}
