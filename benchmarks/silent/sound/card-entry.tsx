import { useState } from "react";

export default function CardEntry() {
  const [digits, setDigits] = useState("");
  const shown = digits.replace(/(\d{4})(?=\d)/g, "$1 ");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Gift card balance</h1>
      <label className="block">
        Card number
        <input
          inputMode="numeric"
          placeholder="0000 0000 0000 0000"
          value={shown}
          onChange={(e) =>
            setDigits(e.target.value.replace(/\D/g, "").slice(0, 16))
          }
          className="mt-1 w-full rounded border p-2 font-mono"
        />
      </label>
      <p className="text-sm text-gray-600">
        {digits.length} of 16 digits entered
      </p>
    </main>
  );
}
