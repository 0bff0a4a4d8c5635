import { useState } from "react";

export default function YubinBango() {
  const [zip, setZip] = useState("");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">配達エリアの確認</h1>
      <label className="block">
        郵便番号（半角数字7桁）
        <input
          inputMode="numeric"
          value={zip}
          onChange={(e) => {
            if (/^\d{0,7}$/.test(e.target.value)) setZip(e.target.value);
          }}
          className="mt-1 w-full rounded border p-2"
        />
      </label>
      <p role="status" className="rounded bg-slate-100 p-3">
        {zip.length === 7
          ? "この地域には配達できます。"
          : `あと${7 - zip.length}桁入力してください。`}
      </p>
    </main>
  );
}
