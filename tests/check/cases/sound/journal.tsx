import React, { useState, useEffect } from "react";
import { format, formatDistanceToNow } from "date-fns";
interface Entry {
  id: string;
  text: string;
  at: Date;
}
function useLocalStorage<T>(key: string, initial: T, revive?: (k: string, v: any) => any) {
  const [value, setValue] = useState<T>(() => {
    try {
      const raw = window.localStorage.getItem(key);
      return raw ? JSON.parse(raw, revive) : initial;
    } catch {
      return initial;
    }
  });
  useEffect(() => {
    window.localStorage.setItem(key, JSON.stringify(value));
  }, [key, value]);
  return [value, setValue] as const;
}
const Journal: React.FC = () => {
  const [entries, setEntries] = useLocalStorage<Entry[]>("journal", [], (k, v) => (k === "at" ? new Date(v) : v));
  const [text, setText] = useState("");
  return (
    <div className="mx-auto max-w-xl p-6">
      <textarea
        className="w-full resize-none rounded-lg border p-3 focus:outline-none focus:ring-2 focus:ring-indigo-500"
        placeholder="How was your day?"
        value={text}
        onChange={(e) => setText(e.target.value)}
      />
      <button
        disabled={!text.trim()}
        className="rounded bg-indigo-600 px-4 py-2 text-white disabled:cursor-not-allowed disabled:opacity-50"
        onClick={() => {
          setEntries([{ id: crypto.randomUUID(), text, at: new Date() }, ...entries]);
          setText("");
        }}
      >
        Save
      </button>
      {entries.map((e) => (
        <article key={e.id} className="group mt-4">
          <time dateTime={e.at.toISOString()}>
            {format(e.at, "EEEE, MMM d")} · {formatDistanceToNow(e.at, { addSuffix: true })}
          </time>
          <p className="whitespace-pre-wrap break-words">{e.text}</p>
          <button
            className="opacity-0 group-hover:opacity-100"
            onClick={() => setEntries(entries.filter((x) => x.id !== e.id))}
          >
            Delete
          </button>
        </article>
      ))}
    </div>
  );
};
export default Journal;
