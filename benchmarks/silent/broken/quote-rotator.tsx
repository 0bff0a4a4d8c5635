import { useCallback, useEffect, useState } from "react";

const quotes = [
  "Setup took five minutes.",
  "Our team loves it.",
  "Support is superb.",
  "Worth every penny.",
];

export default function QuoteRotator() {
  const [index, setIndex] = useState(0);
  const advance = useCallback(() => setIndex((index + 1) % quotes.length), []);

  useEffect(() => {
    const t = setInterval(advance, 1500);
    return () => clearInterval(t);
  }, [advance]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">What customers say</h1>
      <blockquote className="rounded-xl bg-amber-50 p-8 italic">
        {quotes[index]}
      </blockquote>
      <p className="text-sm">
        {index + 1} of {quotes.length}
      </p>
    </main>
  );
}
