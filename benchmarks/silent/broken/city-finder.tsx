import { useState } from "react";

export default function CityFinder() {
  const [query, setQuery] = useState("");
  const cities = ["Lisbon", "London", "Oslo", "Prague"].filter((c) =>
    c.toLowerCase().includes(query.toLowerCase()),
  );

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="mb-4 text-xl font-bold">Find a destination</h1>
      <section key={query} className="rounded-xl border p-4">
        <input
          aria-label="City"
          value={query}
          onChange={(e) => setQuery(e.target.value)}
          className="w-full rounded border p-2"
        />
        <ul className="mt-3 divide-y">
          {cities.map((c) => (
            <li key={c} className="py-2">
              {c}
            </li>
          ))}
        </ul>
      </section>
      <p className="mt-2 text-sm">{cities.length} destinations</p>
    </main>
  );
}
