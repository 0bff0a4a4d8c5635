import { useState, useEffect, useCallback } from "react";
const SIZE = 15;
const DIRS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const place = (snake) => {
  let p;
  do {
    p = [Math.floor(Math.random() * SIZE), Math.floor(Math.random() * SIZE)];
  } while (snake.some(([x, y]) => x === p[0] && y === p[1]));
  return p;
};
export default function Snake() {
  const [snake, setSnake] = useState([[7, 7]]);
  const [food, setFood] = useState([3, 3]);
  const [dir, setDir] = useState(null);
  const [over, setOver] = useState(false);
  const step = useCallback(() => {
    const head = [snake[0][0] + dir[0], snake[0][1] + dir[1]];
    if (head.some((v) => v < 0 || v >= SIZE)) return setOver(true);
    const ate = head[0] === food[0] && head[1] === food[1];
    const next = [head, ...(ate ? snake : snake.slice(0, -1))];
    if (ate) setFood(place(next));
    setSnake(next);
  }, [snake, dir, food]);
  useEffect(() => {
    if (!dir || over) return;
    const t = setTimeout(step, 150);
    return () => clearTimeout(t);
  }, [step, dir, over]);
  useEffect(() => {
    const h = (e) => DIRS[e.key] && setDir(DIRS[e.key]);
    window.addEventListener("keydown", h);
    return () => window.removeEventListener("keydown", h);
  }, []);
  return (
    <div className="p-4">
      <p>Score {snake.length - 1}</p>
      <div className="grid w-72 grid-cols-15 gap-px bg-zinc-800">
        {Array.from({ length: SIZE * SIZE }, (_, i) => (
          <div
            key={i}
            className={`aspect-square ${snake.some(([x, y]) => y * SIZE + x === i) ? "bg-lime-400" : food[1] * SIZE + food[0] === i ? "bg-red-500" : "bg-zinc-900"}`}
          />
        ))}
      </div>
      {over && (
        <button
          onClick={() => {
            setSnake([[7, 7]]);
            setDir(null);
            setOver(false);
          }}
        >
          Play again
        </button>
      )}
    </div>
  );
}
