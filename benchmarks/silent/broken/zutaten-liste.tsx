import { useState } from "react";

export default function ZutatenListe() {
  const [items, setItems] = useState(["Mehl", "Zucker", "Butter"]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Zutaten</h1>
      {items.map((item, i) => (
        <input
          key={`${item}-${i}`}
          aria-label={`Zutat ${i + 1}`}
          value={item}
          onChange={(e) =>
            setItems(items.map((x, j) => (j === i ? e.target.value : x)))
          }
          className="w-full rounded border p-2"
        />
      ))}
      <button
        onClick={() => setItems([...items, ""])}
        className="rounded bg-amber-700 px-4 py-2 text-white"
      >
        Zutat hinzufügen
      </button>
    </main>
  );
}
