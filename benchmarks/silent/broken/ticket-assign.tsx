import { useState } from "react";

export default function TicketAssign() {
  const agents = [
    { id: 1, name: "Priya" },
    { id: 2, name: "Marcus" },
  ];
  const [notice, setNotice] = useState("Nobody is assigned yet.");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Ticket 482: Printer offline</h1>
      <div className="flex flex-wrap gap-2">
        {agents.map((a) => (
          <button
            key={a.id}
            onClick={() => setNotice(`Assigned to ${a}`)}
            className="rounded border px-4 py-2"
          >
            Assign {a.name}
          </button>
        ))}
      </div>
      <p role="status" className="rounded bg-blue-50 p-3 text-blue-900">
        {notice}
      </p>
    </main>
  );
}
