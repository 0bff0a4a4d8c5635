import { useState } from "react";

export default function PreflightChecks() {
  const steps = [
    "Check the battery",
    "Inspect the propellers",
    "Calibrate the compass",
  ];
  const [done, setDone] = useState([false, false, false]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Before you fly</h1>
      {steps.map((s, i) => (
        <label key={i} className="flex gap-3 rounded border p-3">
          <input
            type="checkbox"
            checked={done[i]}
            onChange={() => setDone(done.map((d, j) => (j === i ? !d : d)))}
          />
          <span className={done[i] ? "text-gray-500 line-through" : ""}>
            {s}
          </span>
        </label>
      ))}
      <p>{done.filter(Boolean).length} of 3 complete</p>
    </main>
  );
}
