import { useState } from "react";

export default function HandlePicker() {
  const [handle, setHandle] = useState("");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Choose a username</h1>
      <div className="relative">
        <span className="pointer-events-none absolute left-3 top-2 text-gray-500">
          @
        </span>
        <input
          aria-label="Username"
          maxLength={15}
          value={handle}
          onChange={(e) =>
            setHandle(e.target.value.toLowerCase().replace(/[^a-z0-9_]/g, ""))
          }
          className="w-full rounded border py-2 pl-8 pr-3"
        />
      </div>
      <p className="text-sm text-gray-600">
        Lowercase letters, digits and underscores. {15 - handle.length} left.
      </p>
    </main>
  );
}
