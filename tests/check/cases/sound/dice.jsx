import { useState } from "react";
import * as Icons from "lucide-react";
export default function DiceRoller() {
  const [n, setN] = useState(2);
  const [faces, setFaces] = useState([1, 6]);
  const [log, setLog] = useState([]);
  const roll = () => {
    let ticks = 0;
    const t = setInterval(() => {
      const next = Array.from({ length: n }, () => 1 + Math.floor(Math.random() * 6));
      setFaces(next);
      if (++ticks === 10) {
        clearInterval(t);
        setLog((l) => [next.reduce((a, b) => a + b, 0), ...l].slice(0, 5));
      }
    }, 80);
  };
  return (
    <div className="p-6">
      <input
        aria-label="Dice"
        type="number"
        min={1}
        max={8}
        value={n}
        onChange={(e) => setN(Math.min(8, Math.max(1, +e.target.value || 1)))}
      />
      <div className="flex">
        {faces.map((f, i) => {
          const Die = Icons[`Dice${f}`];
          return <Die key={i} className="h-12 w-12 motion-safe:hover:animate-bounce" />;
        })}
      </div>
      <button onClick={roll}>Roll</button>
      {log.length ? <p>Best: {Math.max(...log)}</p> : null}
    </div>
  );
}
