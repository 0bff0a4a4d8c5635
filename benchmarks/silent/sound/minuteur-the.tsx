import { useEffect, useState } from "react";

export default function MinuteurThe() {
  const [left, setLeft] = useState(180);

  useEffect(() => {
    if (left === 0) return;
    const t = setTimeout(() => setLeft(left - 1), 1000);
    return () => clearTimeout(t);
  }, [left]);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">Infusion du thé vert</h1>
      <p className="font-mono text-5xl">
        {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")}
      </p>
      <p>{left ? "Encore un peu de patience." : "Votre thé est prêt."}</p>
      <button
        onClick={() => setLeft(180)}
        className="rounded bg-green-800 px-4 py-2 text-white"
      >
        Recommencer
      </button>
    </main>
  );
}
