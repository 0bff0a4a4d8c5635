import { useState } from "react";

export default function WaitlistHero() {
  const [joined, setJoined] = useState(false);

  return (
    <main className="mx-auto max-w-2xl p-4">
      <section className="relative space-y-4 rounded-2xl bg-indigo-900 p-8 text-white">
        <h1 className="text-3xl font-bold">
          Plan less, ship more
        </h1>
        <p>
          Get early access to the calmest project tool
          around.
        </p>
        <button
          onClick={() => setJoined(true)}
          className="rounded bg-white px-4 py-2 text-indigo-900"
        >
          {joined
            ? "You are on the list"
            : "Join the waitlist"}
        </button>
        <div className="absolute inset-0 rounded-2xl bg-linear-to-br from-white/10 to-transparent" />
      </section>
    </main>
  );
}
