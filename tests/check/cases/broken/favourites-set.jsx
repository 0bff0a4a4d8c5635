import { useState } from "react";
export default function Recipes() {
  const [liked, setLiked] = useState(() => JSON.parse(localStorage.getItem("liked")) ?? new Set());
  const toggle = (r) => {
    const next = new Set(liked);
    next.delete(r) || next.add(r);
    setLiked(next);
    localStorage.setItem("liked", JSON.stringify(next));
  };
  return (
    <ul>
      {["Soup", "Pie"].map((r) => (
        <li key={r}>
          <button onClick={() => toggle(r)}>
            {liked.has(r) ? "♥" : "♡"} {r}
          </button>
        </li>
      ))}
    </ul>
  );
}
