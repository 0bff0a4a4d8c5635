import { useEffect, useRef, useState } from "react";
export default function CookieConsent() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [choice, setChoice] = useState<string | null>(
    () => document.cookie.match(/consent=(\w+)/)?.[1] ?? localStorage.getItem("consent"),
  );
  useEffect(() => {
    if (choice) return;
    const t = setTimeout(() => dialog.current?.showModal(), 1200);
    return () => clearTimeout(t);
  }, [choice]);
  if (choice) return null;
  return (
    <dialog
      ref={dialog}
      onClose={(e) => {
        const v = e.currentTarget.returnValue || "none";
        localStorage.setItem("consent", v);
        setChoice(v);
      }}
      className="m-auto rounded-xl p-6 backdrop:bg-black/40 open:animate-in open:zoom-in-95"
    >
      <form method="dialog">
        <p>We use cookies.</p>
        <button value="all">Accept</button>
        <button value="none">Decline</button>
      </form>
    </dialog>
  );
}
