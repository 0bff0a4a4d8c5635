import { useRef, useState } from "react";
export default function Notes() {
  const editor = useRef(null);
  const [words, setWords] = useState(2);
  const run = (cmd, arg) => {
    editor.current.focus();
    document.execCommand(cmd, false, arg);
  };
  const highlight = () => {
    const sel = window.getSelection();
    if (!sel.rangeCount || sel.isCollapsed) return;
    const mark = document.createElement("mark");
    mark.className = "rounded bg-yellow-200 px-0.5";
    mark.append(sel.getRangeAt(0).extractContents());
    sel.getRangeAt(0).insertNode(mark);
  };
  return (
    <div className="p-6">
      {["bold", "italic", "insertUnorderedList"].map((c) => (
        <button key={c} onMouseDown={(e) => e.preventDefault()} onClick={() => run(c)} className="mr-2">
          {c}
        </button>
      ))}
      <button onClick={highlight}>Highlight</button>
      <div
        ref={editor}
        contentEditable
        suppressContentEditableWarning
        onInput={(e) => setWords(e.currentTarget.innerText.trim().split(/\s+/).filter(Boolean).length)}
        className="min-h-32 border p-3 empty:before:text-gray-400 empty:before:content-[attr(data-hint)] [&_ul]:list-disc"
        data-hint="Write…"
      >
        Start typing
      </div>
      <small>{words} words</small>
    </div>
  );
}
