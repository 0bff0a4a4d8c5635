import { useEffect, useState } from "react";

export default function ActivityWelcome() {
  const [events, setEvents] = useState<string[]>([]);

  useEffect(() => {
    setEvents((e) => [...e, "You joined the design channel"]);
  }, []);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Channel activity</h1>
      <ul className="space-y-2">
        {events.map((e, i) => (
          <li key={i} className="rounded bg-slate-100 p-3">
            {e}
          </li>
        ))}
      </ul>
      <button
        onClick={() => setEvents([...events, "You waved to the team"])}
        className="rounded bg-indigo-600 px-4 py-2 text-white"
      >
        Wave hello
      </button>
    </main>
  );
}
