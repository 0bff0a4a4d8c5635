import { useEffect, useState } from "react";

const loadPeople = () =>
  new Promise<string[]>((r) =>
    setTimeout(() => r(["Ada Reyes", "Ben Okafor", "Chloe Wu"]), 200),
  );

export default function TeamDirectory() {
  const [people, setPeople] = useState<string[]>([]);
  const [loading, setLoading] = useState(true);

  useEffect(() => {
    let live = true;
    setLoading(true);
    loadPeople().then((p) => {
      if (live) {
        setPeople(p);
        setLoading(false);
      }
    });
    return () => {
      live = false;
    };
  }, [people]);

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="text-xl font-bold">Team directory</h1>
      <p className="text-sm text-gray-600">
        {loading ? "Refreshing…" : "Up to date"}
      </p>
      <ul className="divide-y">
        {people.map((p) => (
          <li key={p} className="py-3">
            {p}
          </li>
        ))}
      </ul>
    </main>
  );
}
