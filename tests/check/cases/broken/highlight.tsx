import { useState } from "react";
const FAQ = ["How do refunds work?", "Can I pause (or cancel)?"];
export default function Faq() {
  const [q, setQ] = useState("");
  return (
    <div>
      <input placeholder="Search questions" value={q} onChange={(e) => setQ(e.target.value)} />
      {FAQ.map((f) => (
        <p key={f}>
          {q ? f.split(new RegExp(`(${q})`, "gi")).map((p, i) => (i % 2 ? <mark key={i}>{p}</mark> : p)) : f}
        </p>
      ))}
    </div>
  );
}
