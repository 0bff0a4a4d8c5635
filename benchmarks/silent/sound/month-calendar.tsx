import { useState } from "react";

export default function MonthCalendar() {
  const [offset, setOffset] = useState(0);
  const first = new Date(2025, 5 + offset, 1);
  const count = new Date(2025, 6 + offset, 0).getDate();

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <header className="flex justify-between">
        <button onClick={() => setOffset(offset - 1)}>Prev</button>
        <h1 className="font-bold">
          {first.toLocaleDateString("en-US", {
            month: "long",
            year: "numeric",
          })}
        </h1>
        <button onClick={() => setOffset(offset + 1)}>Next</button>
      </header>
      <div className="grid grid-cols-7 gap-y-3 text-center text-sm">
        {["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"].map((d) => (
          <b key={d}>{d}</b>
        ))}
        {Array.from({ length: count }, (_, i) => (
          <span
            key={i}
            style={{
              gridColumnStart: i === 0 ? first.getDay() + 1 : undefined,
            }}
          >
            {i + 1}
          </span>
        ))}
      </div>
    </main>
  );
}
