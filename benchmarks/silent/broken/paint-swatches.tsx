import { useState } from "react";

export default function PaintSwatches() {
  const paints = [
    { name: "Harbour", hex: "1d4ed8" },
    { name: "Moss", hex: "4d7c0f" },
    { name: "Brick", hex: "b91c1c" },
  ];
  const [chosen, setChosen] = useState("Moss");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Pick a paint</h1>
      <div className="grid grid-cols-3 gap-3">
        {paints.map((p) => (
          <button
            key={p.name}
            onClick={() => setChosen(p.name)}
            className="rounded border p-2"
          >
            <span
              className="mb-2 block h-16 rounded"
              style={{ backgroundColor: p.hex }}
            />
            {p.name}
          </button>
        ))}
      </div>
      <p>Selected: {chosen}</p>
    </main>
  );
}
