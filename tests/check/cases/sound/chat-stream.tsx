import { useEffect, useRef, useState } from "react";
import { Send, Bot, Loader2 } from "lucide-react";
import { ScrollArea } from "@/components/ui/scroll-area";
import { Input } from "@/components/ui/input";
import { Button } from "@/components/ui/button";
async function* reply(q: string) {
  for (const w of `You asked about ${q}. Here is a short answer.`.split(" ")) {
    await new Promise((r) => setTimeout(r, 60));
    yield w + " ";
  }
}
export default function Chat() {
  const [messages, setMessages] = useState([{ role: "bot", text: "Hi! Ask me anything." }]);
  const [input, setInput] = useState("");
  const [busy, setBusy] = useState(false);
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    end.current?.scrollIntoView({ behavior: "smooth" });
  }, [messages]);
  async function send(e: React.FormEvent) {
    e.preventDefault();
    if (!input.trim() || busy) return;
    setBusy(true);
    setMessages((m) => [...m, { role: "user", text: input }, { role: "bot", text: "" }]);
    setInput("");
    for await (const w of reply(input))
      setMessages((m) => [...m.slice(0, -1), { role: "bot", text: m.at(-1)!.text + w }]);
    setBusy(false);
  }
  return (
    <div className="flex h-dvh flex-col">
      <ScrollArea className="flex-1 p-4">
        {messages.map((m, i) => (
          <p
            key={i}
            className={`mb-2 max-w-[80%] rounded-2xl px-3 py-2 ${m.role === "user" ? "ml-auto bg-blue-600 text-white" : "bg-gray-100"}`}
          >
            {m.role === "bot" && <Bot className="inline h-4 w-4" />} {m.text}
          </p>
        ))}
        <div ref={end} />
      </ScrollArea>
      <form onSubmit={send} className="flex gap-2 border-t p-4">
        <Input value={input} onChange={(e) => setInput(e.target.value)} placeholder="Message" />
        <Button type="submit" aria-label="Send">
          {busy ? <Loader2 className="animate-spin" /> : <Send />}
        </Button>
      </form>
    </div>
  );
}
