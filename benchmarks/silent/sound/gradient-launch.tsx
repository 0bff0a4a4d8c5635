import { useState } from "react";

export default function GradientLaunch() {
  const [joined, setJoined] = useState(false);

  return (
    <main className="relative min-h-screen overflow-hidden bg-slate-950 p-8 text-center">
      <div
        aria-hidden="true"
        className="pointer-events-none absolute -right-20 -top-20 size-72 rounded-full bg-fuchsia-600/30 blur-3xl"
      />
      <div className="relative space-y-6 pt-20">
        <h1 className="bg-linear-to-r from-sky-300 to-fuchsia-300 bg-clip-text pb-1 text-4xl font-bold text-transparent">
          Write at the speed of thought
        </h1>
        <p className="text-slate-300">A notebook that stays out of your way.</p>
        <button
          onClick={() => setJoined(true)}
          className="rounded-full bg-white px-6 py-3 text-slate-900"
        >
          {joined ? "See you soon" : "Request access"}
        </button>
      </div>
    </main>
  );
}
