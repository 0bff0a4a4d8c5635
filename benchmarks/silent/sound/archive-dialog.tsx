import { useState } from "react";

export default function ArchiveDialog() {
  const [open, setOpen] = useState(false);
  const [archived, setArchived] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Spring campaign</h1>
      <p>Status: {archived ? "Archived" : "Active"}</p>
      <button
        onClick={() => setOpen(true)}
        className="rounded border px-4 py-2"
      >
        {archived ? "Restore" : "Archive"}
      </button>
      {open && (
        <div className="fixed inset-0 grid place-items-center bg-black/50 p-4">
          <div
            role="dialog"
            aria-modal="true"
            aria-label="Confirm"
            className="w-full max-w-sm space-y-4 rounded-xl bg-white p-6"
          >
            <p>Change the status of this campaign?</p>
            <div className="flex justify-end gap-3">
              <button onClick={() => setOpen(false)}>Cancel</button>
              <button
                onClick={() => {
                  setArchived(!archived);
                  setOpen(false);
                }}
                className="rounded bg-red-700 px-4 py-2 text-white"
              >
                Confirm
              </button>
            </div>
          </div>
        </div>
      )}
    </main>
  );
}
