import { useState } from "react";

export default function FileActions() {
  const [open, setOpen] = useState(false);
  const [last, setLast] = useState("None");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Files</h1>
      <p>Last action: {last}</p>
      <div className="relative flex items-center justify-between overflow-clip rounded-xl border p-4">
        <span>Budget.xlsx</span>
        <button
          onClick={() => setOpen(!open)}
          className="rounded border px-3 py-1"
        >
          Actions
        </button>
        {open && (
          <div className="absolute right-4 top-14 w-40 rounded border bg-white shadow">
            {["Rename", "Share", "Archive"].map((a) => (
              <button
                key={a}
                onClick={() => {
                  setLast(a);
                  setOpen(false);
                }}
                className="block w-full p-2 text-left"
              >
                {a}
              </button>
            ))}
          </div>
        )}
      </div>
    </main>
  );
}
