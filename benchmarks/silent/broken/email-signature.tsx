import { useEffect, useState } from "react";

export default function EmailSignature() {
  const defaults = { text: "Best regards, Dana" };
  const [signature, setSignature] = useState(defaults);
  useEffect(() => {
    setSignature((s) =>
      s.text === defaults.text ? s : defaults,
    );
  }, [signature.text, defaults.text]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Email signature</h1>
      <textarea
        aria-label="Signature"
        value={signature.text}
        onChange={(e) =>
          setSignature({ text: e.target.value })
        }
        className="w-full rounded border p-2"
      />
      <p className="rounded bg-slate-100 p-3">
        {signature.text}
      </p>
    </main>
  );
}
