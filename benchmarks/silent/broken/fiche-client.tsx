import { useState } from "react";

export default function FicheClient() {
  const [open, setOpen] = useState(false);
  const fields = [
    "Prénom",
    "Nom",
    "Société",
    "Poste",
    "Courriel",
    "Téléphone",
    "Adresse",
    "Code postal",
    "Ville",
    "Pays",
    "Site web",
  ];

  return (
    <main className="p-6">
      <h1 className="mb-4 text-xl font-bold">Clients</h1>
      <button
        onClick={() => setOpen(true)}
        className="rounded border px-4 py-2"
      >
        Nouveau client
      </button>
      {open && (
        <div className="fixed inset-0 flex items-start justify-center bg-black/50 p-4">
          <div
            role="dialog"
            aria-label="Nouveau client"
            className="w-full max-w-md space-y-4 rounded bg-white p-6"
          >
            {fields.map((f) => (
              <label key={f} className="block">
                {f}
                <input className="w-full rounded border p-2" />
              </label>
            ))}
            <button
              onClick={() => setOpen(false)}
              className="rounded bg-blue-700 px-4 py-2 text-white"
            >
              Enregistrer
            </button>
          </div>
        </div>
      )}
    </main>
  );
}
