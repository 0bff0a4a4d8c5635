import { useActionState, useOptimistic, useState } from "react";
import { useFormStatus } from "react-dom";
function Submit() {
  const { pending } = useFormStatus();
  return (
    <button disabled={pending} className="rounded-full bg-black px-4 py-2 text-white">
      {pending ? "Posting…" : "Post"}
    </button>
  );
}
export default function Guestbook() {
  const [notes, setNotes] = useState<string[]>(["Lovely site"]);
  const [shown, addShown] = useOptimistic(notes, (all, note: string) => [...all, note]);
  const [error, action] = useActionState(async (_: string | null, data: FormData) => {
    const note = String(data.get("note")).trim();
    if (!note) return "Write something first.";
    addShown(note);
    await new Promise((r) => setTimeout(r, 800));
    setNotes((all) => [...all, note]);
    return null;
  }, null);
  return (
    <form action={action} className="space-y-3 p-6">
      <input name="note" aria-label="Note" className="border-b outline-hidden" />
      <Submit />
      {error && (
        <p role="alert" className="text-sm/6 text-red-600">
          {error}
        </p>
      )}
      <ul className="list-inside list-disc marker:text-pink-400">
        {shown.map((n, i) => (
          <li key={i}>{n}</li>
        ))}
      </ul>
    </form>
  );
}
