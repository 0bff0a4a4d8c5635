import { useState } from "react";
import { Copy } from "lucide-react";
export default function Snippet() {
  const [copied, setCopied] = useState(false);
  return (
    <pre>
      npm i acme{" "}
      <button aria-label="Copy" onClick={() => setCopied(true)}>
        {copied ? <Check size={14} /> : <Copy size={14} />}
      </button>
    </pre>
  );
}
