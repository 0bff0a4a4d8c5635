import { useRef, useState } from "react";
import { cn } from "@/lib/utils";
export default function OtpInput({ length = 6, onComplete }: { length?: number; onComplete?: (code: string) => void }) {
  const [digits, setDigits] = useState<string[]>(Array(length).fill(""));
  const refs = useRef<(HTMLInputElement | null)[]>([]);
  const change = (i: number, v: string) => {
    if (!/^\d?$/.test(v)) return;
    const next = digits.map((d, j) => (j === i ? v : d));
    setDigits(next);
    if (v) refs.current[i + 1]?.focus();
    if (next.every(Boolean)) onComplete?.(next.join(""));
  };
  return (
    <div className="flex gap-2 p-8">
      {digits.map((d, i) => (
        <input
          key={i}
          ref={(el) => {
            refs.current[i] = el;
          }}
          aria-label={`Digit ${i + 1}`}
          inputMode="numeric"
          maxLength={1}
          value={d}
          onChange={(e) => change(i, e.target.value)}
          onKeyDown={(e) => {
            if (e.key === "Backspace" && !d) refs.current[i - 1]?.focus();
          }}
          className={cn("size-12 rounded-lg border text-center text-xl caret-transparent", d && "border-primary", {
            "ring-2 ring-ring/50": i === digits.indexOf(""),
          })}
        />
      ))}
    </div>
  );
}
