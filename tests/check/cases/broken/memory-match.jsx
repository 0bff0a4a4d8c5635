import { useState } from "react";
const cards = ["🍎", "🍐", "🍎", "🍐"].map((face, id) => ({ id, face }));
export default function Memory() {
  const [open, setOpen] = useState([]);
  const [found, setFound] = useState([]);
  const flip = (id) => {
    if (open.includes(id)) return;
    setOpen([...open, id]);
    if (open.length === 1)
      setTimeout(() => {
        const [a, b] = open;
        if (cards[a].face === cards[b].face) setFound([...found, a, b]);
        setOpen([]);
      }, 800);
  };
  return (
    <div>
      {cards.map((c) => (
        <button key={c.id} className="size-16 border" onClick={() => flip(c.id)}>
          {open.includes(c.id) || found.includes(c.id) ? c.face : "?"}
        </button>
      ))}
    </div>
  );
}
