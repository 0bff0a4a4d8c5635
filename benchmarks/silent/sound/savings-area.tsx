import { useState } from "react";
import { ResponsiveContainer, XAxis, YAxis, AreaChart, Area } from "recharts";

export default function SavingsArea() {
  const [monthly, setMonthly] = useState(100);
  const data = [1, 2, 3, 4, 5].map((y) => ({
    year: `Y${y}`,
    saved: monthly * 12 * y,
  }));

  return (
    <main className="mx-auto max-w-xl space-y-4 p-6">
      <h1 className="text-xl font-bold">Savings plan</h1>
      <label className="block">
        ${monthly} a month
        <input
          type="range"
          min={50}
          max={500}
          step={50}
          value={monthly}
          onChange={(e) => setMonthly(Number(e.target.value))}
          className="w-full"
        />
      </label>
      <ResponsiveContainer width="100%" aspect={1.6}>
        <AreaChart data={data} margin={{ top: 12, right: 16 }}>
          <XAxis dataKey="year" />
          <YAxis />
          <Area dataKey="saved" stroke="#047857" fill="#a7f3d0" />
        </AreaChart>
      </ResponsiveContainer>
    </main>
  );
}
