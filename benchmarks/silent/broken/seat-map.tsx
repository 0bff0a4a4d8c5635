import { useState } from "react";

export default function SeatMap() {
  const columns = 4;
  const [seat, setSeat] = useState(1);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Choose a seat</h1>
      <p className="text-gray-600">Three rows with four seats each.</p>
      <div
        className="grid gap-2"
        style={{ gridTemplateColumns: `repeat(${columns} 1fr)` }}
      >
        {Array.from({ length: 12 }, (_, i) => i + 1).map((n) => (
          <button
            key={n}
            onClick={() => setSeat(n)}
            className={`rounded py-2 ${seat === n ? "bg-purple-700 text-white" : "bg-gray-100"}`}
          >
            {n}
          </button>
        ))}
      </div>
    </main>
  );
}
