import { useEffect, useRef, useState } from "react";

export default function SupportChat() {
  const [messages, setMessages] = useState(["Hi, how can we help today?"]);
  const [text, setText] = useState("");
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (box.current) box.current.scrollTop = box.current.scrollHeight;
  }, [messages]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Support</h1>
      <div
        ref={box}
        className="h-48 space-y-2 overflow-y-auto rounded border p-3"
      >
        {messages.map((m, i) => (
          <p key={i} className="rounded bg-sky-100 p-2 wrap-anywhere">
            {m}
          </p>
        ))}
      </div>
      <form
        onSubmit={(e) => {
          e.preventDefault();
          if (text.trim()) setMessages([...messages, text]);
          setText("");
        }}
        className="flex gap-2"
      >
        <input
          aria-label="Message"
          value={text}
          onChange={(e) => setText(e.target.value)}
          className="min-w-0 flex-1 rounded border p-2"
        />
        <button className="rounded bg-sky-700 px-4 text-white">Send</button>
      </form>
    </main>
  );
}
