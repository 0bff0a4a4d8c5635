import { useState } from "react";

export default function CookieHinweis() {
  const [choice, setChoice] = useState("");

  return (
    <main className="mx-auto max-w-lg space-y-3 p-6 pb-44">
      <h1 className="text-xl font-bold">Stadtmuseum</h1>
      <p>Dienstag bis Sonntag von 10 bis 18 Uhr geöffnet.</p>
      {choice ? (
        <p className="text-gray-600">Ihre Auswahl: {choice}</p>
      ) : (
        <aside className="fixed inset-x-0 bottom-0 space-y-3 bg-slate-900 p-4 text-white">
          <p>Wir nutzen Cookies für anonyme Statistiken.</p>
          <div className="flex gap-3">
            {["Ablehnen", "Zustimmen"].map((c) => (
              <button
                key={c}
                onClick={() => setChoice(c)}
                className="rounded bg-white px-4 py-2 text-slate-900"
              >
                {c}
              </button>
            ))}
          </div>
        </aside>
      )}
    </main>
  );
}
