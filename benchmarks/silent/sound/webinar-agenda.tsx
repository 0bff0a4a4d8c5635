import { useState } from "react";

export default function WebinarAgenda() {
  const talks = [
    { title: "Opening keynote", start: "2025-09-18T15:00:00Z" },
    { title: "Live questions", start: "2025-09-18T16:30:00Z" },
  ];
  const [zone, setZone] = useState("America/New_York");

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Webinar schedule</h1>
      <select
        aria-label="Time zone"
        value={zone}
        onChange={(e) => setZone(e.target.value)}
        className="w-full rounded border p-2"
      >
        <option value="America/New_York">New York time</option>
        <option value="Europe/Berlin">Berlin time</option>
      </select>
      {talks.map((t) => (
        <article key={t.title} className="rounded bg-slate-100 p-3">
          <h2 className="font-semibold">{t.title}</h2>
          <p>
            {new Date(t.start).toLocaleString("en-US", {
              timeZone: zone,
              dateStyle: "medium",
              timeStyle: "short",
            })}
          </p>
        </article>
      ))}
    </main>
  );
}
