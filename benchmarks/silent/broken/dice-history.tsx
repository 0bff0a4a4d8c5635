import { useState } from "react";

export default function DiceHistory() {
  const [turn, setTurn] = useState(0);
  const [log, setLog] = useState<string[]>([]);
  const finish = () =>
    setTurn((t) => {
      setLog((l) => [...l, `Turn ${t + 1} finished`]);
      return t + 1;
    });

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Board game tracker</h1>
      <p>Turns played: {turn}</p>
      <button
        onClick={finish}
        className="rounded bg-rose-700 px-4 py-2 text-white"
      >
        Finish turn
      </button>
      <ol className="divide-y">
        {log.map((l, i) => (
          <li key={i} className="py-2">
            {l}
          </li>
        ))}
      </ol>
    </main>
  );
}
