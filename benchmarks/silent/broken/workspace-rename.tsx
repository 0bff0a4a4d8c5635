import { useState } from "react";

export default function WorkspaceRename() {
  const [saved, setSaved] = useState("Acme Studio");
  const [draft, setDraft] = useState(saved);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Workspace settings</h1>
      <label className="block">
        Workspace name
        <input
          value={saved}
          onChange={(e) => setDraft(e.target.value)}
          className="mt-1 w-full rounded border p-2"
        />
      </label>
      <button
        onClick={() => setSaved(draft)}
        className="rounded bg-indigo-600 px-4 py-2 text-white"
      >
        Save changes
      </button>
      <p className="text-sm text-gray-600">
        This name appears on invoices and invitations.
      </p>
    </main>
  );
}
