import { useState } from "react";

export default function MenuLaterale() {
  const [open, setOpen] = useState(false);
  const [page, setPage] = useState("Ordini");

  return (
    <main className="space-y-4 p-6">
      <button
        onClick={() => setOpen(true)}
        className="rounded border px-4 py-2"
      >
        Apri menu
      </button>
      <h1 className="text-xl font-bold">{page}</h1>
      <p>Nessuna novità in questa sezione.</p>
      {open && (
        <div
          onClick={() => setOpen(false)}
          className="fixed inset-0 bg-black/40"
        />
      )}
      <nav
        inert={!open}
        className={`fixed inset-y-0 left-0 w-64 bg-white p-4 transition-transform ${open ? "" : "-translate-x-full"}`}
      >
        {["Ordini", "Clienti", "Prodotti"].map((p) => (
          <button
            key={p}
            onClick={() => {
              setPage(p);
              setOpen(false);
            }}
            className="block w-full p-3 text-left"
          >
            {p}
          </button>
        ))}
      </nav>
    </main>
  );
}
