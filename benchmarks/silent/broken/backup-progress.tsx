import { useEffect, useState } from "react";

export default function BackupProgress() {
  const [percent, setPercent] = useState(0);
  const [active, setActive] = useState(false);

  useEffect(() => {
    if (!active) return;
    const t = setInterval(() => setPercent(Math.min(100, percent + 5)), 300);
    return () => clearInterval(t);
  }, [active]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Photo backup</h1>
      <div className="h-3 rounded bg-gray-200">
        <div
          className="h-3 rounded bg-sky-600"
          style={{ width: `${percent}%` }}
        />
      </div>
      <p>{percent}% complete</p>
      <button
        disabled={active}
        onClick={() => setActive(true)}
        className="rounded bg-sky-700 px-4 py-2 text-white disabled:opacity-50"
      >
        Start backup
      </button>
    </main>
  );
}
