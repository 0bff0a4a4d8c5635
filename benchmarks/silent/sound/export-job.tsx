import { useEffect, useState } from "react";

export default function ExportJob() {
  const [percent, setPercent] = useState(0);
  const [started, setStarted] = useState(false);
  const running = started && percent < 100;

  useEffect(() => {
    if (!running) return;
    const t = setInterval(() => setPercent((p) => Math.min(100, p + 5)), 150);
    return () => clearInterval(t);
  }, [running]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Export contacts</h1>
      <div className="h-2 overflow-hidden rounded bg-gray-200">
        <div className="h-full bg-blue-600" style={{ width: `${percent}%` }} />
      </div>
      <p>{percent}% exported</p>
      <button
        disabled={running}
        onClick={() => {
          setPercent(0);
          setStarted(true);
        }}
        className="rounded border px-4 py-2 disabled:opacity-40"
      >
        Start export
      </button>
    </main>
  );
}
