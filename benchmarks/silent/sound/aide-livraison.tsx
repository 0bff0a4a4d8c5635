import { useState } from "react";
import { ChevronDown } from "lucide-react";

export default function AideLivraison() {
  const faqs = [
    [
      "Quels sont les délais ?",
      "Comptez deux à quatre jours ouvrés après la confirmation.",
    ],
    [
      "Puis-je suivre mon colis ?",
      "Oui, un lien de suivi vous est envoyé par courriel.",
    ],
  ];
  const [open, setOpen] = useState(-1);

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="text-xl font-bold">Livraison</h1>
      {faqs.map(([q, a], i) => (
        <section key={q} className="border-b">
          <button
            aria-expanded={open === i}
            onClick={() => setOpen(open === i ? -1 : i)}
            className="flex w-full justify-between py-3 text-left"
          >
            {q}
            <ChevronDown />
          </button>
          <div
            className={`grid transition-all ${open === i ? "grid-rows-[1fr]" : "grid-rows-[0fr]"}`}
          >
            <div className="overflow-hidden">
              <p className="pb-3 text-gray-600">{a}</p>
            </div>
          </div>
        </section>
      ))}
    </main>
  );
}
