import { useMemo, useState } from "react";

export default function WordCounter() {
  const [text, setText] = useState("");
  const words = useMemo(() => text.split(/\s+/).filter(Boolean).length, [text]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Short bio</h1>
      <div className="relative">
        <textarea
          aria-label="Bio"
          maxLength={120}
          value={text}
          onChange={(e) => setText(e.target.value)}
          className="h-48 w-full resize-none rounded border p-3 pb-8"
        />
        <span className="pointer-events-none absolute bottom-3 right-3 text-xs text-gray-500">
          {text.length}/120
        </span>
      </div>
      <p className="text-sm">Words: {words}</p>
    </main>
  );
}
