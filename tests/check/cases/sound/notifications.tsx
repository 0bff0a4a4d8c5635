import { useState, useId } from "react";
import { createPortal } from "react-dom";
import { X, Info } from "lucide-react";
const TONES = {
  info: { box: "border-l-4 border-blue-500 bg-blue-50", label: "text-only notice" },
  error: { box: "border-l-4 border-red-500 bg-red-50", label: "top-priority alert" },
};
let nextId = 0;
export default function Toasts() {
  const id = useId();
  const [toasts, setToasts] = useState<Array<{ id: number; tone: keyof typeof TONES }>>([]);
  const drop = (n: number) => setToasts((t) => t.filter((x) => x.id !== n));
  const push = (tone: keyof typeof TONES) => {
    const n = nextId++;
    setToasts((t) => [...t, { id: n, tone }]);
    window.setTimeout(() => drop(n), 4000);
    if ("vibrate" in navigator) navigator.vibrate(30);
  };
  return (
    <div id={id} className="space-x-2 p-6">
      <button onClick={() => push("info")}>Info</button>
      <button onClick={() => push("error")}>Error</button>
      {createPortal(
        <div className="fixed bottom-4 right-4 z-[9999] grid gap-2">
          {toasts.map((t) => (
            <div
              key={t.id}
              role="status"
              className={`animate-in slide-in-from-right-full fade-in flex p-3 duration-300 ${TONES[t.tone].box}`}
            >
              <Info />
              {TONES[t.tone].label}
              <button aria-label="Dismiss" onClick={() => drop(t.id)}>
                <X />
              </button>
            </div>
          ))}
        </div>,
        document.body,
      )}
    </div>
  );
}
