import { useState } from "react";

export default function OndoByeonhwan() {
  const [celsius, setCelsius] = useState(20);
  const fahrenheit = Math.round(celsius * 1.8 + 32);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">온도 변환기</h1>
      <label className="block">
        섭씨 {celsius}도
        <input
          type="range"
          min={-20}
          max={50}
          value={celsius}
          onChange={(e) => setCelsius(Number(e.target.value))}
          className="w-full"
        />
      </label>
      <p className="rounded-xl bg-orange-50 p-5 text-2xl text-orange-900">
        화씨 {fahrenheit}도
      </p>
    </main>
  );
}
