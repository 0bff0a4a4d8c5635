import { useState } from "react";

export default function ProjektMitglieder() {
  const people = [
    { id: "AK", color: "bg-rose-700" },
    { id: "JM", color: "bg-sky-700" },
    { id: "LS", color: "bg-emerald-700" },
    { id: "+4", color: "bg-slate-700" },
  ];
  const [joined, setJoined] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Neue Webseite</h1>
      <div className="flex -space-x-2">
        {people.map((p) => (
          <span
            key={p.id}
            className={`grid size-11 place-items-center rounded-full text-sm text-white ring-2 ring-white ${p.color}`}
          >
            {p.id}
          </span>
        ))}
      </div>
      <button
        onClick={() => setJoined(!joined)}
        className="rounded border px-4 py-2"
      >
        {joined ? "Nicht mehr folgen" : "Projekt folgen"}
      </button>
    </main>
  );
}
