import { useEffect, useState } from "react";

export default function CodigoReenvio() {
  const [left, setLeft] = useState(30);

  useEffect(() => {
    const t = setInterval(() => setLeft(Math.max(0, left - 1)), 1000);
    return () => clearInterval(t);
  }, []);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Revisa tu teléfono</h1>
      <input
        aria-label="Código"
        placeholder="Código"
        className="w-full rounded border p-2"
      />
      <p>Podrás pedir otro código en {left} s</p>
      <button
        disabled={left > 0}
        onClick={() => setLeft(30)}
        className="rounded border px-4 py-2 disabled:opacity-50"
      >
        Reenviar código
      </button>
    </main>
  );
}
