import { useState } from "react";

export default function RaccoltaFondi() {
  const [raised, setRaised] = useState(350);
  const percent = Math.min(100, raised / 10);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Un parco per il quartiere</h1>
      <div className="h-4 rounded bg-gray-200">
        <div
          className="h-4 rounded bg-green-600"
          style={{ width: `${percent} %` }}
        />
      </div>
      <p>Raccolti {raised} € su 1000 €</p>
      <button
        onClick={() => setRaised(raised + 50)}
        className="rounded bg-green-700 px-4 py-2 text-white"
      >
        Dona 50 €
      </button>
    </main>
  );
}
