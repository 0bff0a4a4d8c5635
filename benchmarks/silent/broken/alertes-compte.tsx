import { useState } from "react";

export default function AlertesCompte() {
  const [prefs, setPrefs] = useState<Record<string, boolean>>({
    Courriel: true,
    SMS: true,
    Application: true,
  });

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Vos alertes</h1>
      <p className="text-gray-600">Choisissez comment nous vous contactons.</p>
      {Object.keys(prefs).map((k) => (
        <label key={k} className="flex justify-between rounded border p-3">
          {k}
          <input
            type="checkbox"
            checked={prefs[k]}
            onChange={(e) =>
              setPrefs({ ...prefs, [k]: Boolean(e.target.value) })
            }
          />
        </label>
      ))}
    </main>
  );
}
