import { useRef, useState } from "react";
const sleep = (ms: number) => new Promise<void>((r) => setTimeout(r, ms));
const make = (n: number) => Array.from({ length: n }, () => 5 + Math.floor(Math.random() * 95));
export default function SortingVisualizer() {
  const [bars, setBars] = useState(() => make(30));
  const [active, setActive] = useState<number[]>([]);
  const [sorting, setSorting] = useState(false);
  const speed = useRef(20);
  async function bubble() {
    setSorting(true);
    const a = [...bars];
    for (let i = 0; i < a.length; i++)
      for (let j = 0; j < a.length - i - 1; j++) {
        setActive([j, j + 1]);
        if (a[j] > a[j + 1]) {
          [a[j], a[j + 1]] = [a[j + 1], a[j]];
          setBars([...a]);
        }
        await sleep(speed.current);
      }
    setActive([]);
    setSorting(false);
  }
  return (
    <div className="p-6">
      <div className="flex h-64 items-end gap-0.5">
        {bars.map((h, i) => (
          <div
            key={i}
            style={{ height: `${h}%` }}
            className={"flex-1 rounded-t transition-all " + (active.includes(i) ? "bg-amber-400" : "bg-teal-600")}
          />
        ))}
      </div>
      <input
        aria-label="Size"
        type="range"
        min={5}
        max={100}
        value={bars.length}
        disabled={sorting}
        onChange={(e) => setBars(make(+e.target.value))}
        className="accent-teal-600"
      />
      <input
        aria-label="Delay"
        type="range"
        min={0}
        max={200}
        defaultValue={20}
        onChange={(e) => (speed.current = +e.target.value)}
      />
      <button disabled={sorting} onClick={bubble}>
        Sort
      </button>
    </div>
  );
}
