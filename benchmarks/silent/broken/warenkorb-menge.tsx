import { useState } from "react";

export default function WarenkorbMenge() {
  const [cart, setCart] = useState([
    { name: "Bergkäse", qty: 1 },
    { name: "Roggenbrot", qty: 1 },
  ]);
  const add = (i: number) =>
    setCart((c) => {
      const next = [...c];
      next[i].qty += 1;
      return next;
    });

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Warenkorb</h1>
      {cart.map((x, i) => (
        <div
          key={x.name}
          className="flex items-center justify-between rounded border p-3"
        >
          <span>
            {x.qty} × {x.name}
          </span>
          <button
            onClick={() => add(i)}
            className="rounded bg-gray-100 px-3 py-2"
          >
            Eins mehr
          </button>
        </div>
      ))}
    </main>
  );
}
