import { useState } from "react";

export default function GiftMessage() {
  const [text, setText] = useState("");
  const editor = (
    <textarea
      aria-label="Message"
      value={text}
      onChange={(e) => setText(e.target.value)}
      className="h-28 w-full rounded border p-2"
    />
  );

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="mb-4 text-xl font-bold">Add a gift message</h1>
      {text ? (
        <section className="space-y-2">
          {editor}
          <p className="rounded bg-rose-50 p-4 italic wrap-anywhere">{text}</p>
        </section>
      ) : (
        <div>
          {editor}
          <p className="text-sm text-gray-600">
            Your card preview will appear here.
          </p>
        </div>
      )}
    </main>
  );
}
