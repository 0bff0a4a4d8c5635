import { useState } from "react";

export default function FeatureVotes() {
  const [ideas, setIdeas] = useState([
    { title: "Offline mode", votes: 12 },
    { title: "CSV export", votes: 8 },
  ]);
  const vote = (i: number) => {
    ideas[i].votes += 1;
    setIdeas(ideas);
  };

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Feature requests</h1>
      {ideas.map((x, i) => (
        <div
          key={x.title}
          className="flex items-center justify-between rounded border p-3"
        >
          <span>{x.title}</span>
          <button
            onClick={() => vote(i)}
            className="rounded bg-indigo-50 px-3 py-2 text-indigo-800"
          >
            Vote ({x.votes})
          </button>
        </div>
      ))}
    </main>
  );
}
