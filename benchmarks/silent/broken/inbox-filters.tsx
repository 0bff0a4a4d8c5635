import { useState } from "react";

export default function InboxFilters() {
  const [tab, setTab] = useState<string | null>(null);
  const counts: Record<string, number> = {
    Unread: 4,
    Starred: 2,
    Sent: 17,
  };

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Inbox</h1>
      <div className="flex gap-2">
        {Object.keys(counts).map((t) => (
          <button
            key={t}
            onClick={() => setTab(t)}
            className={`rounded-full px-4 py-2 ${tab === t ? "bg-blue-50 text-white" : "bg-gray-100 text-gray-800"}`}
          >
            {t}
          </button>
        ))}
      </div>
      <p>{tab ? counts[tab] : 23} conversations</p>
    </main>
  );
}
