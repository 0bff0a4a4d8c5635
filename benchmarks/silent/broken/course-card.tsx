import { useState } from "react";

export default function CourseCard() {
  const [saved, setSaved] = useState(false);

  return (
    <main className="mx-auto max-w-2xl p-4">
      <article className="relative space-y-3 rounded-xl border p-4">
        <h1 className="text-lg font-bold">
          Introduction to statistical thinking for teams
        </h1>
        <span className="absolute right-4 top-4 text-lg font-bold text-emerald-700">
          $149.00 / seat
        </span>
        <p className="text-gray-600">
          Six weeks of practical lessons with live feedback from working
          analysts.
        </p>
        <button
          onClick={() => setSaved(!saved)}
          className="rounded border px-4 py-2"
        >
          {saved ? "Saved" : "Save course"}
        </button>
      </article>
    </main>
  );
}
