import { useEffect, useState } from "react";

const recipes = [
  "Apfelstrudel",
  "Linsensuppe",
  "Käsespätzle",
  "Kartoffelsalat",
];

export default function RezeptSuche() {
  const [text, setText] = useState("");
  const [query, setQuery] = useState("");

  useEffect(() => {
    const t = setTimeout(() => setQuery(text), 300);
    return () => clearTimeout(t);
  }, [text]);
  const hits = recipes.filter((r) =>
    r.toLowerCase().includes(query.toLowerCase()),
  );

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Rezepte</h1>
      <input
        aria-label="Suche"
        value={text}
        onChange={(e) => setText(e.target.value)}
        className="w-full rounded border p-2"
      />
      <ul>
        {hits.map((r) => (
          <li key={r} className="py-2">
            {r}
          </li>
        ))}
      </ul>
      <p className="text-gray-600">{hits.length} Treffer</p>
    </main>
  );
}
