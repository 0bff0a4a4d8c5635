import { useState } from "react";
const QS = Array.from({ length: 10 }, (_, i) => ({ a: i + 2, b: i + 5 }));
export default function TimesTables() {
  const [i, setI] = useState(0);
  const [score, setScore] = useState(0);
  const q = QS[i];
  return (
    <div>
      <h1>
        What is {q.a} × {q.b}?
      </h1>
      <p>Score {score}</p>
      {[0, 1, 2].map((d) => (
        <button
          key={d}
          onClick={() => {
            if (d === 0) setScore(score + 1);
            setI(i + 1);
          }}
        >
          {q.a * q.b + d}
        </button>
      ))}
    </div>
  );
}
