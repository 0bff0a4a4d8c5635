import { useState } from "react";

export default function NotasAlumnos() {
  const [names, setNames] = useState(["Ana", "Bruno", "Carla", "Diego"]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Observaciones de clase</h1>
      <button
        onClick={() => setNames([...names].reverse())}
        className="rounded border px-3 py-2"
      >
        Invertir orden
      </button>
      {names.map((n, i) => (
        <label key={i} className="flex items-center gap-3">
          <span className="w-16">{n}</span>
          <input
            placeholder="Observación"
            className="min-w-0 flex-1 rounded border p-2"
          />
        </label>
      ))}
    </main>
  );
}
