import { useState } from "react";

export default function WordFlashcard() {
  const [flipped, setFlipped] = useState(false);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Word of the day</h1>
      <div className="perspective-distant">
        <div
          className={`relative h-44 transition-transform duration-300 transform-3d ${flipped ? "rotate-y-180" : ""}`}
        >
          <p
            aria-hidden={flipped}
            className="absolute inset-0 grid place-items-center rounded-xl bg-indigo-700 text-2xl text-white backface-hidden"
          >
            Ephemeral
          </p>
          <p
            aria-hidden={!flipped}
            className="absolute inset-0 grid rotate-y-180 place-items-center rounded-xl bg-amber-100 backface-hidden"
          >
            Lasting a very short time
          </p>
        </div>
      </div>
      <button
        onClick={() => setFlipped(!flipped)}
        className="rounded border px-4 py-2"
      >
        Flip card
      </button>
    </main>
  );
}
