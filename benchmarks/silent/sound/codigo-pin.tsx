import { useRef, useState } from "react";

export default function CodigoPin() {
  const [digits, setDigits] = useState(["", "", "", ""]);
  const inputs = useRef<(HTMLInputElement | null)[]>([]);
  const change = (i: number, raw: string) => {
    const d = raw.replace(/\D/g, "").slice(-1);
    setDigits(digits.map((x, j) => (j === i ? d : x)));
    if (d) inputs.current[i + 1]?.focus();
  };

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Introduce el código</h1>
      <div className="flex gap-3">
        {digits.map((d, i) => (
          <input
            key={i}
            ref={(el) => {
              inputs.current[i] = el;
            }}
            aria-label={`Dígito ${i + 1}`}
            inputMode="numeric"
            value={d}
            onChange={(e) => change(i, e.target.value)}
            className="size-12 rounded border text-center text-xl"
          />
        ))}
      </div>
      <p>{digits.every(Boolean) ? "Código completo" : "Son cuatro dígitos."}</p>
    </main>
  );
}
