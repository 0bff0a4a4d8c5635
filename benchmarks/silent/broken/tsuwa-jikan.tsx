import { useEffect, useState } from "react";

export default function TsuwaJikan() {
  const [call, setCall] = useState({ name: "佐藤 花子", seconds: 0 });
  const [muted, setMuted] = useState(false);

  useEffect(() => {
    let t: number;
    const tick = () => {
      setCall({ ...call, seconds: call.seconds + 1 });
      t = window.setTimeout(tick, 1000);
    };
    t = window.setTimeout(tick, 1000);
    return () => clearTimeout(t);
  }, []);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">{call.name}</h1>
      <p>通話時間 {call.seconds}秒</p>
      <button
        onClick={() => setMuted(!muted)}
        className="rounded-full bg-slate-800 px-5 py-3 text-white"
      >
        {muted ? "ミュート解除" : "ミュート"}
      </button>
    </main>
  );
}
