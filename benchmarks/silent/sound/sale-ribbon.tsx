import { useState } from "react";

export default function SaleRibbon() {
  const [count, setCount] = useState(0);

  return (
    <main className="mx-auto max-w-xs p-4">
      <article className="relative space-y-3 rounded-xl border p-4">
        <span className="absolute -top-2 right-4 rounded-full bg-rose-700 px-3 py-1 text-xs text-white">
          Save 25%
        </span>
        <div
          role="img"
          aria-label="Terracotta glaze"
          className="h-36 rounded bg-linear-to-br from-orange-200 to-orange-500"
        />
        <h1 className="font-bold">Stoneware mug</h1>
        <p>
          <b>$18</b> <s className="text-gray-500">$24</s>
        </p>
        <button
          onClick={() => setCount((c) => c + 1)}
          className="w-full rounded bg-stone-900 py-2 text-white"
        >
          Add to bag ({count})
        </button>
      </article>
    </main>
  );
}
