import { useState } from "react";

export default function Tabarru() {
  const [amount, setAmount] = useState(50);
  const [total, setTotal] = useState(1200);

  return (
    <main dir="rtl" className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">ادعم مكتبة الحي</h1>
      <p>جمعنا حتى الآن {total} ريال</p>
      <div className="grid grid-cols-3 gap-2">
        {[20, 50, 100].map((a) => (
          <button
            key={a}
            onClick={() => setAmount(a)}
            className={`rounded py-2 ${a === amount ? "bg-emerald-800 text-white" : "bg-gray-100"}`}
          >
            {a}
          </button>
        ))}
      </div>
      <button
        onClick={() => setTotal((t) => t + amount)}
        className="w-full rounded border py-2"
      >
        تبرع الآن
      </button>
    </main>
  );
}
