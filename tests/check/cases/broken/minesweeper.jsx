import { useState } from "react";
const make = () =>
  Array.from({ length: 6 }, (_, r) =>
    Array.from({ length: 6 }, (_, c) => ({ mine: (r * 7 + c * 3) % 11 === 5, n: null })),
  );
export default function Mines() {
  const [grid, setGrid] = useState(make);
  const open = (r, c) => {
    let n = 0;
    for (const dr of [-1, 0, 1]) for (const dc of [-1, 0, 1]) if (r + dr >= 0 && grid[r + dr][c + dc]?.mine) n++;
    const next = structuredClone(grid);
    next[r][c].n = n;
    setGrid(next);
  };
  return (
    <div className="grid w-48 grid-cols-6">
      {grid.map((row, r) =>
        row.map((cell, c) => (
          <button key={`${r}-${c}`} className="size-8 border" onClick={() => open(r, c)}>
            {cell.n}
          </button>
        )),
      )}
    </div>
  );
}
