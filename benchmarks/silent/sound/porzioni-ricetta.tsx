import { useState } from "react";

export default function PorzioniRicetta() {
  const [people, setPeople] = useState(2);
  const items = [
    { name: "Spaghetti", grams: 100 },
    { name: "Pecorino", grams: 40 },
    { name: "Guanciale", grams: 50 },
  ];

  return (
    <main className="mx-auto max-w-sm space-y-3 p-6">
      <h1 className="text-xl font-bold">Pasta alla gricia</h1>
      <label className="flex items-center gap-3">
        Porzioni
        <select
          value={people}
          onChange={(e) => setPeople(Number(e.target.value))}
          className="rounded border p-2"
        >
          {[1, 2, 4, 6].map((n) => (
            <option key={n}>{n}</option>
          ))}
        </select>
      </label>
      {items.map((i) => (
        <p key={i.name} className="flex justify-between">
          <span>{i.name}</span>
          <b>{i.grams * people} g</b>
        </p>
      ))}
    </main>
  );
}
