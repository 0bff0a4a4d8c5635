import { useState } from "react";
export default function Invoice() {
  const [lines, setLines] = useState([{ name: "Design", price: 400 }]);
  const edit = (i, k, v) => setLines(lines.map((l, j) => (j === i ? { ...l, [k]: v } : l)));
  return (
    <div>
      {lines.map((l, i) => (
        <p key={i}>
          <input aria-label="Price" type="number" value={l.price} onChange={(e) => edit(i, "price", e.target.value)} />$
          {l.price.toFixed(2)}
        </p>
      ))}
    </div>
  );
}
