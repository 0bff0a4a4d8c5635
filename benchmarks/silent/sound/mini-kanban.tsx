import { useState } from "react";

export default function MiniKanban() {
  const columns = ["To do", "Doing", "Done"];
  const [cards, setCards] = useState([
    { title: "Write copy", stage: 0 },
    { title: "Pick photos", stage: 1 },
  ]);

  return (
    <main className="mx-auto max-w-3xl p-6">
      <h1 className="mb-4 text-xl font-bold">Launch board</h1>
      <div className="grid gap-3 sm:grid-cols-3">
        {columns.map((c, i) => (
          <section key={c} className="space-y-2 rounded bg-slate-100 p-3">
            <h2 className="font-semibold">{c}</h2>
            {cards
              .filter((x) => x.stage === i)
              .map((x) => (
                <button
                  key={x.title}
                  onClick={() =>
                    setCards(
                      cards.map((y) =>
                        y === x ? { ...y, stage: (i + 1) % 3 } : y,
                      ),
                    )
                  }
                  className="block w-full rounded bg-white p-2 text-left"
                >
                  {x.title} →
                </button>
              ))}
          </section>
        ))}
      </div>
    </main>
  );
}
