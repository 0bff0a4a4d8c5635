import { useState } from "react";
export default function Lottery() {
  const [count, setCount] = useState(6);
  const [picks, setPicks] = useState([]);
  const draw = () => {
    const s = new Set();
    while (s.size < count) s.add(1 + Math.floor(Math.random() * 20));
    setPicks([...s]);
  };
  return (
    <div>
      <input
        aria-label="How many"
        type="range"
        min={1}
        max={30}
        value={count}
        onChange={(e) => setCount(+e.target.value)}
      />
      <button onClick={draw}>Draw</button>
      {picks.join(" ")}
    </div>
  );
}
