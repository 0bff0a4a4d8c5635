import { useEffect, useRef, useState } from "react";

export default function ParkingMeter() {
  const [elapsed, setElapsed] = useState(0);
  const timer = useRef<number | undefined>(undefined);
  useEffect(() => () => clearInterval(timer.current), []);
  const start = () => {
    timer.current = window.setInterval(() => setElapsed((s) => s + 1), 1000);
  };

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Parking session</h1>
      <p className="text-3xl">{elapsed} seconds</p>
      <div className="flex gap-3">
        <button
          onClick={start}
          className="rounded bg-blue-700 px-4 py-2 text-white"
        >
          Start
        </button>
        <button
          onClick={() => clearInterval(timer.current)}
          className="rounded border px-4 py-2"
        >
          Stop
        </button>
      </div>
    </main>
  );
}
