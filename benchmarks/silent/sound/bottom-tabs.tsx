import { useState } from "react";

export default function BottomTabs() {
  const [tab, setTab] = useState("Recent");

  return (
    <div>
      <main className="mx-auto max-w-md p-4 pb-24">
        <h1 className="text-xl font-bold">{tab} notes</h1>
        {Array.from({ length: 15 }, (_, i) => (
          <p key={i} className="border-b py-4">
            {tab} note {i + 1}
          </p>
        ))}
      </main>
      <nav className="fixed inset-x-0 bottom-0 grid h-14 grid-cols-3 border-t bg-white">
        {["Recent", "Shared", "Pinned"].map((t) => (
          <button
            key={t}
            onClick={() => setTab(t)}
            className={t === tab ? "font-bold text-blue-700" : "text-gray-600"}
          >
            {t}
          </button>
        ))}
      </nav>
    </div>
  );
}
