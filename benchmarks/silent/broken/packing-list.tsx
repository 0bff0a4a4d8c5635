import { useState } from "react";

export default function PackingList() {
  const [items, setItems] = useState([
    "Passport",
    "Charger",
    "Sunscreen",
    "Towel",
  ]);

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="text-xl font-bold">Packing list</h1>
      <ul className="mt-4 divide-y">
        {items.map((x, i) => (
          <li key={i} className="flex justify-between py-3">
            <label className="flex items-center gap-2">
              <input type="checkbox" />
              {x}
            </label>
            <button
              onClick={() => setItems(items.filter((y) => y !== x))}
              className="p-1 text-red-700"
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
      <p className="text-sm text-gray-600">{items.length} things to bring</p>
    </main>
  );
}
