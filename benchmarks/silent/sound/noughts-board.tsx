import { useState } from "react";

export default function NoughtsBoard() {
  const [moves, setMoves] = useState<number[]>([]);
  const mark = (cell: number) => {
    const turn = moves.indexOf(cell);
    return turn < 0 ? "" : turn % 2 ? "O" : "X";
  };
  const winner = ["012", "345", "678", "036", "147", "258", "048", "246"]
    .map((l) => [...l].map((c) => mark(Number(c))).join(""))
    .find((l) => l === "XXX" || l === "OOO")?.[0];

  return (
    <main className="mx-auto max-w-xs space-y-4 p-6">
      <h1 className="text-xl font-bold">
        {winner
          ? `${winner} wins`
          : moves.length === 9
            ? "A draw"
            : "Noughts and crosses"}
      </h1>
      <div className="grid grid-cols-3 gap-2">
        {Array.from({ length: 9 }, (_, i) => (
          <button
            key={i}
            aria-label={`Square ${i + 1}`}
            disabled={!!winner || moves.includes(i)}
            onClick={() => setMoves([...moves, i])}
            className="h-20 rounded bg-slate-100 text-3xl"
          >
            {mark(i)}
          </button>
        ))}
      </div>
      <button onClick={() => setMoves([])} className="rounded border px-4 py-2">
        New game
      </button>
    </main>
  );
}
