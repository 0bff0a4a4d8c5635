import { useState } from "react";

export default function ReviewSummary() {
  const [ratings, setRatings] = useState<number[]>([]);
  const average = ratings.reduce((a, b) => a + b, 0) / ratings.length;

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Customer reviews</h1>
      <p className="text-4xl">{average.toFixed(1)} / 5</p>
      <p className="text-gray-600">Based on {ratings.length} ratings</p>
      <div className="flex gap-2">
        {[1, 2, 3, 4, 5].map((n) => (
          <button
            key={n}
            aria-label={`Rate ${n}`}
            onClick={() => setRatings([...ratings, n])}
            className="size-10 rounded border"
          >
            {n}
          </button>
        ))}
      </div>
    </main>
  );
}
