import { useState } from "react";
export default function Base64Tool() {
  const [text, setText] = useState("");
  const [out, setOut] = useState("");
  return (
    <div>
      <textarea aria-label="Input" value={text} onChange={(e) => setText(e.target.value)} />
      <button onClick={() => setOut(btoa(text))}>Encode</button>
      <button onClick={() => setOut(atob(text))}>Decode</button>
      <pre>{out}</pre>
    </div>
  );
}
