import { useState } from "react";

export default function ReturnsFaq() {
  const faqs = [
    [
      "Can I return an item?",
      "Yes. Send it back within thirty days in its original packaging and we will refund the full price to your card.",
    ],
    [
      "Do you ship abroad?",
      "We ship to most countries in Europe and North America. Duties are calculated at checkout.",
    ],
    ["Is there a warranty?", "Two years on everything."],
  ];
  const [open, setOpen] = useState(-1);

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="mb-4 text-xl font-bold">Common questions</h1>
      {faqs.map(([q, a], i) => (
        <div key={q} className="h-10">
          <button
            onClick={() => setOpen(open === i ? -1 : i)}
            className="py-2 font-medium"
          >
            {q}
          </button>
          {open === i && <p className="text-gray-700">{a}</p>}
        </div>
      ))}
    </main>
  );
}
