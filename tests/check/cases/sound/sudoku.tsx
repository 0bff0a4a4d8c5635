import { useState } from "react";
type Grid = number[][];
const fits = (g: Grid, r: number, c: number, n: number) =>
  g[r].every((v) => v !== n) &&
  g.every((row) => row[c] !== n) &&
  [0, 1, 2].every((i) => [0, 1, 2].every((j) => g[r - (r % 3) + i][c - (c % 3) + j] !== n));
function fill(g: Grid): boolean {
  for (let r = 0; r < 9; r++)
    for (let c = 0; c < 9; c++)
      if (!g[r][c]) {
        for (const n of [1, 2, 3, 4, 5, 6, 7, 8, 9].sort(() => Math.random() - 0.5))
          if (fits(g, r, c, n)) {
            g[r][c] = n;
            if (fill(g)) return true;
            g[r][c] = 0;
          }
        return false;
      }
  return true;
}
function deal() {
  const solution: Grid = Array.from({ length: 9 }, () => Array(9).fill(0));
  fill(solution);
  return { solution, puzzle: solution.map((row) => row.map((v) => (Math.random() < 0.5 ? v : 0))) };
}
export default function Sudoku() {
  const [{ solution, puzzle }, setGame] = useState(deal);
  const [guess, setGuess] = useState<Record<string, number>>({});
  return (
    <div className="p-4">
      <div className="inline-grid grid-cols-9 border-2 border-black">
        {puzzle.flatMap((row, r) =>
          row.map((v, c) => (
            <input
              key={`${r}${c}`}
              aria-label={`Row ${r + 1} column ${c + 1}`}
              readOnly={v > 0}
              value={v || guess[`${r}${c}`] || ""}
              onChange={(e) => setGuess({ ...guess, [`${r}${c}`]: parseInt(e.target.value.slice(-1)) || 0 })}
              className={`h-9 w-9 border text-center read-only:bg-gray-100 ${c % 3 === 2 ? "border-r-black" : ""} ${guess[`${r}${c}`] && guess[`${r}${c}`] !== solution[r][c] ? "text-red-600" : ""}`}
            />
          )),
        )}
      </div>
      <button
        onClick={() => {
          setGame(deal());
          setGuess({});
        }}
      >
        New puzzle
      </button>
    </div>
  );
}
