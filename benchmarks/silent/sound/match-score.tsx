import { useReducer } from "react";

type Score = { Home: number; Away: number };
function reducer(s: Score, side: keyof Score): Score {
  return { ...s, [side]: s[side] + 1 };
}

export default function MatchScore() {
  const [score, add] = useReducer(reducer, { Home: 0, Away: 0 });

  return (
    <main className="mx-auto max-w-sm p-6">
      <h1 className="mb-4 text-xl font-bold">Scoreboard</h1>
      <div className="grid grid-cols-2 gap-3">
        {(["Home", "Away"] as const).map((s) => (
          <section
            key={s}
            className="space-y-2 rounded bg-slate-100 p-4 text-center"
          >
            <h2>{s}</h2>
            <p className="text-4xl">{score[s]}</p>
            <button
              onClick={() => add(s)}
              className="rounded bg-white px-3 py-2"
            >
              Add point
            </button>
          </section>
        ))}
      </div>
    </main>
  );
}
