import { useEffect, useState } from "react";

export default function ChronoSeance() {
  const [seconds, setSeconds] = useState(0);
  const [running, setRunning] = useState(false);

  useEffect(() => {
    if (running) setInterval(() => setSeconds((s) => s + 1), 1000);
  }, [running]);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">Chronomètre de séance</h1>
      <p className="font-mono text-5xl">{seconds} s</p>
      <div className="flex justify-center gap-3">
        <button
          onClick={() => setRunning(!running)}
          className="rounded bg-emerald-700 px-4 py-2 text-white"
        >
          {running ? "Pause" : "Démarrer"}
        </button>
        <button
          onClick={() => setSeconds(0)}
          className="rounded border px-4 py-2"
        >
          Remettre à zéro
        </button>
      </div>
    </main>
  );
}
