import { useState } from "react";

export default function RendezVous() {
  const [day, setDay] = useState("2025-06-12");
  const label = day
    ? new Date(day).toLocaleDateString("fr-FR", { dateStyle: "full" })
    : "à choisir";

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Prendre rendez-vous</h1>
      <label className="block">
        Date souhaitée
        <input
          type="date"
          value={day}
          onChange={(e) => setDay(e.target.value)}
          className="mt-1 w-full rounded border p-2"
        />
      </label>
      <p className="rounded bg-teal-50 p-3 text-teal-900">
        Votre rendez-vous : {label}
      </p>
    </main>
  );
}
