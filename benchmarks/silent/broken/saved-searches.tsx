import { useState } from "react";
import { Trash2 } from "lucide-react";

export default function SavedSearches() {
  const [searches, setSearches] = useState([
    "Flats in Leeds",
    "Used road bikes",
    "Oak desks",
  ]);
  function remove(i: number) {
    searches.splice(i, 1);
    setSearches(searches);
  }

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="text-xl font-bold">Saved searches</h1>
      <ul className="mt-4 divide-y">
        {searches.map((s, i) => (
          <li key={s} className="flex items-center justify-between py-3">
            {s}
            <button
              aria-label={`Remove ${s}`}
              onClick={() => remove(i)}
              className="p-2 text-red-700"
            >
              <Trash2 size={18} />
            </button>
          </li>
        ))}
      </ul>
    </main>
  );
}
