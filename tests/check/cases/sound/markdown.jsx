import { useMemo, useRef, useState } from "react";
import { Bold, Italic, Download } from "lucide-react";
const render = (md) =>
  md
    .replace(/</g, "&lt;")
    .replace(/```([\s\S]*?)```/g, '<pre class="rounded bg-gray-900 p-3 text-gray-100">$1</pre>')
    .replace(/^# (.*)$/gm, '<h1 class="text-2xl font-bold">$1</h1>')
    .replace(/\*\*(.+?)\*\*/g, "<strong>$1</strong>");
const SAMPLE = `# Notes

\`\`\`js
// ... existing code ...
export default function Hello() { return <p>Hi</p> }
\`\`\`
`;
export default function MarkdownEditor() {
  const [text, setText] = useState(SAMPLE);
  const area = useRef(null);
  const html = useMemo(() => render(text), [text]);
  const wrap = (mark) => {
    const { selectionStart: s, selectionEnd: e } = area.current;
    setText(text.slice(0, s) + mark + text.slice(s, e) + mark + text.slice(e));
    requestAnimationFrame(() => area.current.setSelectionRange(s + mark.length, e + mark.length));
  };
  const save = () => {
    const url = URL.createObjectURL(new Blob([text], { type: "text/markdown" }));
    const a = document.createElement("a");
    a.href = url;
    a.download = "notes.md";
    document.body.appendChild(a);
    a.click();
    document.body.removeChild(a);
    URL.revokeObjectURL(url);
  };
  return (
    <div className="grid h-screen grid-cols-2 grid-rows-[auto_1fr]">
      <div className="col-span-full flex gap-1">
        <button title="Bold" onClick={() => wrap("**")}>
          <Bold />
        </button>
        <button title="Italic" onClick={() => wrap("_")}>
          <Italic />
        </button>
        <button title="Download" onClick={save}>
          <Download />
        </button>
      </div>
      <textarea ref={area} aria-label="Markdown" value={text} onChange={(e) => setText(e.target.value)} />
      <div className="prose prose-sm max-w-none" dangerouslySetInnerHTML={{ __html: html }} />
    </div>
  );
}
