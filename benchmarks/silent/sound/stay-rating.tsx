import { useState } from "react";
import { Star } from "lucide-react";

export default function StayRating() {
  const [rating, setRating] = useState(0);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">How was your stay?</h1>
      <div className="flex gap-1">
        {[1, 2, 3, 4, 5].map((n) => (
          <button
            key={n}
            onClick={() => setRating(n)}
            className="p-2 text-amber-600"
          >
            <Star
              aria-hidden="true"
              fill={n <= rating ? "currentColor" : "none"}
            />
            <span className="sr-only">Give {n} out of five stars</span>
          </button>
        ))}
      </div>
      <p role="status">
        {rating ? `You chose ${rating} of 5.` : "No rating yet."}
      </p>
    </main>
  );
}
