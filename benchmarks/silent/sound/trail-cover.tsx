import { useState } from "react";
import { Heart } from "lucide-react";

export default function TrailCover() {
  const [liked, setLiked] = useState(false);

  return (
    <main className="mx-auto max-w-md p-4">
      <article className="relative h-64 overflow-hidden rounded-2xl">
        <svg
          viewBox="0 0 400 260"
          preserveAspectRatio="none"
          aria-hidden="true"
          className="size-full"
        >
          <rect width="400" height="260" fill="#7dd3fc" />
          <path d="M0 260L140 60L240 180L310 110L400 260Z" fill="#166534" />
        </svg>
        <div className="absolute inset-0 flex flex-col justify-end bg-linear-to-t from-black/90 via-black/50 to-transparent p-5 text-white">
          <h1 className="text-2xl font-bold">Eagle Ridge</h1>
          <p>12 km, moderate climb</p>
        </div>
        <button
          aria-label="Save trail"
          aria-pressed={liked}
          onClick={() => setLiked(!liked)}
          className="absolute right-3 top-3 rounded-full bg-white p-2 text-rose-600"
        >
          <Heart fill={liked ? "currentColor" : "none"} />
        </button>
      </article>
    </main>
  );
}
