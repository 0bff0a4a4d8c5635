import { useState } from "react";

export default function KyomiTags() {
  const [picked, setPicked] = useState(new Set<string>());
  const toggle = (t: string) => {
    if (picked.has(t)) picked.delete(t);
    else picked.add(t);
    setPicked(picked);
  };

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">興味のある分野</h1>
      <div className="flex flex-wrap gap-2">
        {["旅行", "料理", "音楽", "映画"].map((t) => (
          <button
            key={t}
            onClick={() => toggle(t)}
            className={`rounded-full px-4 py-2 ${picked.has(t) ? "bg-teal-700 text-white" : "bg-gray-100"}`}
          >
            {t}
          </button>
        ))}
      </div>
      <p>{picked.size}件選択中</p>
    </main>
  );
}
