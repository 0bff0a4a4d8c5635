import { useMemo, useState } from "react";
export default function RegexTester() {
  const [pattern, setPattern] = useState("\\d+");
  const [flags, setFlags] = useState("g");
  const [text, setText] = useState("Room 101, floor 3");
  const result = useMemo(() => {
    try {
      return { matches: [...text.matchAll(new RegExp(pattern, flags.includes("g") ? flags : flags + "g"))] };
    } catch (e: any) {
      return { error: e.message as string };
    }
  }, [pattern, flags, text]);
  return (
    <div className="flex flex-col gap-2 p-6 font-mono selection:bg-yellow-200">
      <input aria-label="Pattern" value={pattern} onChange={(e) => setPattern(e.target.value)} />
      <input aria-label="Flags" value={flags} onChange={(e) => setFlags(e.target.value)} />
      <textarea aria-label="Text" value={text} onChange={(e) => setText(e.target.value)} />
      {result.error ? (
        <p className="text-red-700 before:content-['⚠_']">{result.error}</p>
      ) : (
        result.matches?.map((m, i) => (
          <mark key={i}>
            {m[0]} at {m.index}
          </mark>
        ))
      )}
    </div>
  );
}
