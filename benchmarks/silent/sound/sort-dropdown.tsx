import { useEffect, useState } from "react";

export default function SortDropdown() {
  const [open, setOpen] = useState(false);
  const [order, setOrder] = useState("A to Z");
  const names = ["Aspen", "Birch", "Cedar", "Maple"];

  useEffect(() => {
    if (!open) return;
    const close = (e: KeyboardEvent) => {
      if (e.key === "Escape") setOpen(false);
    };
    document.addEventListener("keydown", close);
    return () => document.removeEventListener("keydown", close);
  }, [open]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Tree nursery</h1>
      <div className="relative">
        <button
          aria-haspopup="menu"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="rounded border px-4 py-2"
        >
          Sort: {order}
        </button>
        {open && (
          <div
            role="menu"
            className="absolute z-10 mt-1 w-40 rounded border bg-white shadow"
          >
            {["A to Z", "Z to A"].map((o) => (
              <button
                role="menuitem"
                key={o}
                onClick={() => {
                  setOrder(o);
                  setOpen(false);
                }}
                className="block w-full p-2 text-left"
              >
                {o}
              </button>
            ))}
          </div>
        )}
      </div>
      {(order === "A to Z" ? names : [...names].reverse()).map((n) => (
        <p key={n}>{n}</p>
      ))}
    </main>
  );
}
