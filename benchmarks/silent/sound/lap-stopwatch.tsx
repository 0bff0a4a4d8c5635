import { useEffect, useState } from "react";

export default function LapStopwatch() {
  const [tenths, setTenths] = useState(0);
  const [running, setRunning] = useState(false);

  useEffect(() => {
    if (!running) return;
    const t = setInterval(() => setTenths((n) => n + 1), 100);
    return () => clearInterval(t);
  }, [running]);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">Stopwatch</h1>
      <p className="font-mono text-5xl">{(tenths / 10).toFixed(1)}</p>
      <div className="flex justify-center gap-3">
        <button
          onClick={() => setRunning(!running)}
          className="rounded bg-emerald-700 px-4 py-2 text-white"
        >
          {running ? "Pause" : "Start"}
        </button>
        <button
          onClick={() => setTenths(0)}
          className="rounded border px-4 py-2"
        >
          Reset
        </button>
      </div>
    </main>
  );
}
