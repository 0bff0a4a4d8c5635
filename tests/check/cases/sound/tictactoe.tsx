import { useEffect, useState } from "react";
type Cell = "X" | "O" | null;
const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];
const winner = (b: Cell[]) => {
  for (const [a, c, d] of LINES) if (b[a] && b[a] === b[c] && b[a] === b[d]) return b[a];
  return null;
};
function minimax(b: Cell[], ai: boolean): { score: number; move: number } {
  const w = winner(b);
  if (w) return { score: w === "O" ? 1 : -1, move: -1 };
  if (b.every(Boolean)) return { score: 0, move: -1 };
  let best = { score: ai ? -Infinity : Infinity, move: -1 };
  b.forEach((c, i) => {
    if (c) return;
    const next = [...b];
    next[i] = ai ? "O" : "X";
    const { score } = minimax(next, !ai);
    if (ai ? score > best.score : score < best.score) best = { score, move: i };
  });
  return best;
}
export default function TicTacToe() {
  const [board, setBoard] = useState<Cell[]>(Array(9).fill(null));
  const aiTurn = board.filter(Boolean).length % 2 === 1;
  const done = winner(board) || board.every(Boolean);
  useEffect(() => {
    if (!aiTurn || done) return;
    const t = setTimeout(() => {
      const { move } = minimax(board, true);
      setBoard(board.map((c, i) => (i === move ? "O" : c)));
    }, 400);
    return () => clearTimeout(t);
  }, [board, aiTurn, done]);
  return (
    <div className="p-6">
      <p aria-live="polite">{done ? (winner(board) ?? "Nobody") + " wins" : "Your move"}</p>
      <div className="grid w-60 grid-cols-3 gap-1">
        {board.map((c, i) => (
          <button
            key={i}
            aria-label={`Square ${i + 1}`}
            disabled={!!c || aiTurn || !!done}
            onClick={() => setBoard(board.map((v, j) => (j === i ? "X" : v)))}
            className="h-20 bg-slate-200 text-3xl enabled:hover:bg-slate-300"
          >
            {c}
          </button>
        ))}
      </div>
      <button onClick={() => setBoard(Array(9).fill(null))}>New game</button>
    </div>
  );
}
