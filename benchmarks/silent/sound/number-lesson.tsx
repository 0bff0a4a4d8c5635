import { useState } from "react";

export default function NumberLesson() {
  const [shown, setShown] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Lesson 4: What is NaN?</h1>
      <p>JavaScript returns NaN when arithmetic has no meaningful answer.</p>
      <pre className="overflow-x-auto rounded bg-slate-900 p-4 text-slate-100">
        <code>{'Number("apple")'}</code>
      </pre>
      <button
        onClick={() => setShown(!shown)}
        className="rounded border px-4 py-2"
      >
        {shown ? "Hide result" : "Show result"}
      </button>
      {shown && (
        <p>
          The result is <code>{String(Number("apple"))}</code>.
        </p>
      )}
    </main>
  );
}
