import { useState } from "react";

export default function SkillChips() {
  const [picked, setPicked] = useState(new Set<string>());
  function toggle(s: string) {
    setPicked((prev) => {
      const next = new Set(prev);
      if (!next.delete(s)) next.add(s);
      return next;
    });
  }

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">How can you help?</h1>
      <div className="flex flex-wrap gap-2">
        {["Cooking", "Driving", "Tutoring", "Gardening"].map((s) => (
          <button
            key={s}
            aria-pressed={picked.has(s)}
            onClick={() => toggle(s)}
            className={`rounded-full px-4 py-2 ${picked.has(s) ? "bg-teal-700 text-white" : "bg-gray-100"}`}
          >
            {s}
          </button>
        ))}
      </div>
      <p>{picked.size} selected</p>
    </main>
  );
}
