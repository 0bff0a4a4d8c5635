import { useState } from "react";

export default function ResponsiveNav() {
  const [open, setOpen] = useState(false);
  const [page, setPage] = useState("Work");

  return (
    <div>
      <header className="flex flex-wrap items-center justify-between gap-3 border-b p-4">
        <b>North Studio</b>
        <button
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="rounded border px-3 py-1 md:hidden"
        >
          Menu
        </button>
        <nav
          className={`w-full gap-4 md:flex md:w-auto ${open ? "flex" : "hidden"}`}
        >
          {["Work", "About", "Journal"].map((p) => (
            <button
              key={p}
              onClick={() => setPage(p)}
              className={p === page ? "underline" : ""}
            >
              {p}
            </button>
          ))}
        </nav>
      </header>
      <main className="p-6">
        <h1 className="text-2xl font-bold">{page}</h1>
        <p>Architecture for small spaces.</p>
      </main>
    </div>
  );
}
