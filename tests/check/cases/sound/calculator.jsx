import { useState } from "react";
const KEYS = ["C", "±", "%", "÷", "7", "8", "9", "×", "4", "5", "6", "-", "1", "2", "3", "+", "0", ".", "="];
export default function calculator() {
  const [expr, setExpr] = useState("0");
  const press = (k) => {
    if (k === "C") return setExpr("0");
    if (k === "±") return setExpr(expr.startsWith("-") ? expr.slice(1) : "-" + expr);
    if (k !== "=") return setExpr(expr === "0" || expr === "Error" ? k : expr + k);
    try {
      const v = Function(`"use strict"; return (${expr.replace(/×/g, "*").replace(/÷/g, "/")})`)();
      setExpr(Number.isFinite(v) ? String(+v.toPrecision(12)) : "Error");
    } catch {
      setExpr("Error");
    }
  };
  return (
    <div className="m-auto grid w-64 grid-cols-4 gap-2 rounded-3xl bg-black p-4 text-white">
      <output className="col-span-4 overflow-x-auto text-right text-4xl font-extralight">{expr}</output>
      {KEYS.map((k) => (
        <button
          key={k}
          onClick={() => press(k)}
          className={[
            "h-12 rounded-full active:scale-95",
            k === "0" && "col-span-2",
            /[÷×+=-]/.test(k) ? "bg-orange-700" : "bg-neutral-700",
          ]
            .filter(Boolean)
            .join(" ")}
        >
          {k}
        </button>
      ))}
    </div>
  );
}
