import { useState } from "react";

export default function PlanetQuiz() {
  const [answer, setAnswer] = useState<string | null>(null);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Which planet is the largest?</h1>
      {["Saturn", "Jupiter", "Neptune"].map((p) => (
        <button
          key={p}
          onClick={() => setAnswer(p)}
          className={`block w-full rounded border p-3 text-left ${answer === p ? "border-indigo-600 bg-indigo-50" : ""}`}
        >
          {p}
        </button>
      ))}
      {answer && (
        <p role="status" className="font-medium">
          {answer === "Jupiter"
            ? "Correct, well done."
            : "Not quite. Try again."}
        </p>
      )}
    </main>
  );
}
