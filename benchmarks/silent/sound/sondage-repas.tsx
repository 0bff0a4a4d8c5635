import { useState } from "react";

export default function SondageRepas() {
  const [votes, setVotes] = useState<Record<string, number>>({
    Crêpes: 0,
    Raclette: 0,
    Couscous: 0,
  });
  const total = Object.values(votes).reduce((a, b) => a + b, 0);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">On mange quoi vendredi ?</h1>
      {Object.entries(votes).map(([name, n]) => {
        const percent = total ? Math.round((n / total) * 100) : 0;
        return (
          <button
            key={name}
            onClick={() => setVotes({ ...votes, [name]: n + 1 })}
            className="relative block w-full overflow-hidden rounded border p-3"
          >
            <span
              className="absolute inset-y-0 left-0 bg-amber-200"
              style={{ width: `${percent}%` }}
            />
            <span className="relative flex justify-between">
              <span>{name}</span>
              <b>{percent} %</b>
            </span>
          </button>
        );
      })}
    </main>
  );
}
