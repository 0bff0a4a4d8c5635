import { useState } from "react";

export default function StepRing() {
  const [steps, setSteps] = useState(6200);
  const percent = Math.min(100, Math.round(steps / 100));

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">Daily steps</h1>
      <div className="relative mx-auto size-40">
        <svg
          viewBox="0 0 40 40"
          className="-rotate-90"
          fill="none"
          strokeWidth="4"
        >
          <circle cx="20" cy="20" r="16" stroke="#e5e7eb" />
          <circle
            cx="20"
            cy="20"
            r="16"
            stroke="#059669"
            pathLength={100}
            strokeDasharray={`${percent} 100`}
          />
        </svg>
        <b className="absolute inset-0 grid place-items-center text-2xl">
          {percent}%
        </b>
      </div>
      <button
        onClick={() => setSteps(steps + 500)}
        className="rounded border px-4 py-2"
      >
        Log 500 steps
      </button>
    </main>
  );
}
