import { useState } from "react";

export default function ListTitleEdit() {
  const [title, setTitle] = useState("Summer road trip");
  const [editing, setEditing] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      {editing ? (
        <input
          autoFocus
          aria-label="Playlist title"
          value={title}
          onChange={(e) => setTitle(e.target.value)}
          className="w-full rounded border p-2"
        />
      ) : (
        <h1 className="truncate text-2xl font-bold">
          {title || "Untitled playlist"}
        </h1>
      )}
      <p className="text-gray-600">24 songs, 1 hour 32 minutes</p>
      <button
        onClick={() => setEditing(!editing)}
        className="rounded border px-4 py-2"
      >
        {editing ? "Done" : "Rename"}
      </button>
    </main>
  );
}
