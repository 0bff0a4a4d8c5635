import { useState } from "react";

export default function HeizungRegler() {
  const [temp, setTemp] = useState(20.5);
  const change = (d: number) =>
    setTemp((t) => Math.min(28, Math.max(10, t + d)));

  return (
    <main className="mx-auto max-w-xs space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">Wohnzimmer</h1>
      <p className="text-4xl">
        {temp.toLocaleString("de-DE", { minimumFractionDigits: 1 })} °C
      </p>
      <div className="grid grid-cols-2 gap-3">
        <button
          onClick={() => change(-0.5)}
          className="rounded bg-sky-100 py-3 text-sky-900"
        >
          Kälter
        </button>
        <button
          onClick={() => change(0.5)}
          className="rounded bg-orange-100 py-3 text-orange-900"
        >
          Wärmer
        </button>
      </div>
    </main>
  );
}
