import { useEffect, useState } from "react";

const line = "We design calm software for busy clinics.";

export default function TypewriterIntro() {
  const [count, setCount] = useState(0);

  useEffect(() => {
    if (count >= line.length) return;
    const t = setTimeout(() => setCount(count + 1), 45);
    return () => clearTimeout(t);
  }, [count]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-sm uppercase text-gray-600">Fieldnote Studio</h1>
      <p className="sr-only">{line}</p>
      <p aria-hidden="true" className="min-h-24 text-2xl font-bold">
        {line.slice(0, count)}
      </p>
      <button onClick={() => setCount(0)} className="rounded border px-4 py-2">
        Replay
      </button>
    </main>
  );
}
