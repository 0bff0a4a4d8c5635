import { useCallback, useEffect, useState } from "react";
import { Slider } from "@/components/ui/slider";
import { Switch } from "@/components/ui/switch";
import { Label } from "@/components/ui/label";
import { Progress } from "@/components/ui/progress";
const SETS = { lower: "abcdefghijkmnpqrstuvwxyz", upper: "ABCDEFGHJKLMNPQRSTUVWXYZ", digits: "23456789" };
export default function PasswordGenerator() {
  const [length, setLength] = useState([16]);
  const [on, setOn] = useState({ lower: true, upper: true, digits: false });
  const [value, setValue] = useState("");
  const [copied, setCopied] = useState(false);
  const generate = useCallback(() => {
    const pool = Object.entries(SETS)
      .filter(([k]) => on[k as keyof typeof on])
      .map(([, v]) => v)
      .join("");
    setValue(
      pool ? Array.from(crypto.getRandomValues(new Uint32Array(length[0])), (n) => pool[n % pool.length]).join("") : "",
    );
  }, [length, on]);
  useEffect(generate, [generate]);
  return (
    <div className="max-w-sm space-y-4 p-6">
      <output className="block break-all font-mono">{value || "Choose a character set"}</output>
      <Progress value={Math.min(100, value.length * 4)} className="h-2 [&>div]:bg-emerald-500" />
      <Slider min={4} max={64} step={1} value={length} onValueChange={setLength} />
      {(Object.keys(on) as Array<keyof typeof on>).map((k) => (
        <div key={k} className="flex justify-between">
          <Label htmlFor={k}>{k}</Label>
          <Switch
            id={k}
            checked={on[k]}
            onCheckedChange={(c) => setOn({ ...on, [k]: c })}
            className="data-[state=checked]:bg-emerald-600"
          />
        </div>
      ))}
      <button
        onClick={async () => {
          await navigator.clipboard.writeText(value);
          setCopied(true);
          setTimeout(() => setCopied(false), 2000);
        }}
      >
        {copied ? "Copied!" : "Copy"}
      </button>
    </div>
  );
}
