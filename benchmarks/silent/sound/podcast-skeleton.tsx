import { useEffect, useState } from "react";

export default function PodcastSkeleton() {
  const [episodes, setEpisodes] = useState<string[] | null>(null);

  useEffect(() => {
    const t = setTimeout(
      () =>
        setEpisodes([
          "How bridges stand",
          "The history of salt",
          "Why we sleep",
        ]),
      600,
    );
    return () => clearTimeout(t);
  }, []);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Latest episodes</h1>
      {episodes ? (
        episodes.map((e) => (
          <p key={e} className="rounded border p-3">
            {e}
          </p>
        ))
      ) : (
        <div role="status" className="space-y-3">
          <span className="sr-only">Loading episodes</span>
          {[0, 1, 2].map((i) => (
            <div key={i} className="h-12 animate-pulse rounded bg-gray-200" />
          ))}
        </div>
      )}
    </main>
  );
}
