import { useState } from "react";
import { X } from "lucide-react";

export default function GuestRoster() {
  const [guests, setGuests] = useState([
    { id: 1, name: "Maya" },
    { id: 2, name: "Oliver" },
    { id: 3, name: "Sven" },
  ]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Dinner guests</h1>
      <button
        onClick={() => setGuests([...guests].reverse())}
        className="rounded border px-3 py-2"
      >
        Reverse order
      </button>
      {guests.map((g) => (
        <div key={g.id} className="flex items-center gap-2">
          <span className="w-14">{g.name}</span>
          <input
            aria-label={`Diet for ${g.name}`}
            placeholder="Dietary needs"
            className="min-w-0 flex-1 rounded border p-2"
          />
          <button
            aria-label={`Remove ${g.name}`}
            onClick={() => setGuests(guests.filter((x) => x.id !== g.id))}
            className="p-2"
          >
            <X size={18} />
          </button>
        </div>
      ))}
    </main>
  );
}
