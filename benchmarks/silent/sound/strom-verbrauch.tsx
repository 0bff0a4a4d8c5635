import { ResponsiveContainer, BarChart, Bar, XAxis, YAxis } from "recharts";

export default function StromVerbrauch() {
  const data = [
    { tag: "Mo", kwh: 7 },
    { tag: "Di", kwh: 9 },
    { tag: "Mi", kwh: 6 },
    { tag: "Do", kwh: 11 },
    { tag: "Fr", kwh: 8 },
  ];
  const sum = data.reduce((s, d) => s + d.kwh, 0);

  return (
    <main className="mx-auto max-w-xl space-y-3 p-6">
      <h1 className="text-xl font-bold">Stromverbrauch</h1>
      <p className="text-gray-600">Diese Woche: {sum} kWh</p>
      <ResponsiveContainer width="100%" height={240}>
        <BarChart data={data}>
          <XAxis dataKey="tag" />
          <YAxis width={32} />
          <Bar dataKey="kwh" fill="#d97706" radius={4} />
        </BarChart>
      </ResponsiveContainer>
    </main>
  );
}
