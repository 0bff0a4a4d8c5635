import { useEffect, useState } from "react";

const tips = [
  "Drink a glass of water.",
  "Stand up and stretch.",
  "Look out of the window.",
];

export default function TipFader() {
  const [index, setIndex] = useState(0);

  useEffect(() => {
    const t = setInterval(() => setIndex((i) => (i + 1) % tips.length), 3000);
    return () => clearInterval(t);
  }, []);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Take a break</h1>
      <div className="grid rounded-xl bg-lime-100 p-8">
        {tips.map((t, i) => (
          <p
            key={t}
            aria-hidden={i !== index}
            className={`col-start-1 row-start-1 text-center ${i === index ? "transition-opacity duration-500" : "opacity-0"}`}
          >
            {t}
          </p>
        ))}
      </div>
    </main>
  );
}
