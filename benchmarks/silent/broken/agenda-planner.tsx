import { useState } from "react";

function Topic({ title, onUp }: { title: string; onUp: () => void }) {
  const [owner, setOwner] = useState("");
  return (
    <li className="space-y-2 rounded border p-3">
      <b>{title}</b>
      <input
        aria-label={`Owner of ${title}`}
        placeholder="Owner"
        value={owner}
        onChange={(e) => setOwner(e.target.value)}
        className="w-full rounded border p-2"
      />
      <button onClick={onUp} className="text-blue-700">
        Move to top
      </button>
    </li>
  );
}

export default function AgendaPlanner() {
  const [topics, setTopics] = useState(["Budget", "Hiring", "Roadmap"]);

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="mb-4 text-xl font-bold">Agenda</h1>
      <ol className="space-y-3">
        {topics.map((t, i) => (
          <Topic
            key={`topic-${i}`}
            title={t}
            onUp={() => setTopics([t, ...topics.filter((x) => x !== t)])}
          />
        ))}
      </ol>
    </main>
  );
}
