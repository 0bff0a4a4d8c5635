import { useState } from "react";

export default function WasserZaehler() {
  const [glasses, setGlasses] = useState(2);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Genug getrunken?</h1>
      <div className="flex gap-2">
        {Array.from({ length: 8 }, (_, i) => (
          <span
            key={i}
            className={`h-12 flex-1 rounded-b-lg ${i < glasses ? "bg-sky-500" : "bg-gray-200"}`}
          />
        ))}
      </div>
      <p>{glasses} von 8 Gläsern</p>
      <button
        disabled={glasses >= 8}
        onClick={() => setGlasses((g) => g + 1)}
        className="rounded bg-sky-700 px-4 py-2 text-white disabled:opacity-50"
      >
        Glas eintragen
      </button>
    </main>
  );
}
