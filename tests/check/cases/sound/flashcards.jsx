import React, { useState } from "react";
const deck = [
  { q: "What does typeof NaN give?", a: '"number"' },
  { q: "An unset variable holds…", a: "undefined" },
  { q: "String({})", a: "[object Object]" },
];
export default function Flashcards() {
  const [i, setI] = useState(0);
  const [flipped, setFlipped] = useState(false);
  const go = (d) => {
    setFlipped(false);
    setTimeout(() => setI((n) => (n + d + deck.length) % deck.length), 150);
  };
  return (
    <div className="p-8">
      <div className="perspective-1000 h-48 w-80" onClick={() => setFlipped(!flipped)}>
        <div
          className={`transform-style-3d relative h-full transition-transform duration-500 ${flipped ? "rotate-y-180" : ""}`}
        >
          <div className="backface-hidden absolute inset-0 bg-white p-4 shadow">{deck[i].q}</div>
          <div className="backface-hidden rotate-y-180 absolute inset-0 bg-sky-100 p-4">{deck[i].a}</div>
        </div>
      </div>
      <button onClick={() => go(-1)}>Previous</button>
      <button onClick={() => go(1)}>Next</button>
      <style jsx>{`
        .perspective-1000 {
          perspective: 1000px;
        }
        .transform-style-3d {
          transform-style: preserve-3d;
        }
      `}</style>
    </div>
  );
}
