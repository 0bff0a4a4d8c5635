import { useState } from "react";

export default function DeliveryDay() {
  const [day, setDay] = useState(10);
  const chosen = new Date(2025, 8, day).toISOString().slice(0, 10);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Delivery in September</h1>
      <div className="grid grid-cols-5 gap-2">
        {[8, 9, 10, 11, 12].map((d) => (
          <button
            key={d}
            aria-pressed={d === day}
            onClick={() => setDay(d)}
            className={`rounded py-3 ${d === day ? "bg-blue-700 text-white" : "bg-gray-100"}`}
          >
            {d}
          </button>
        ))}
      </div>
      <p>
        Your parcel arrives on <b>{chosen}</b>
      </p>
    </main>
  );
}
