import { ResponsiveContainer, BarChart, Bar, XAxis, YAxis } from "recharts";

export default function WeeklySignups() {
  const data = [
    { day: "Mon", n: 24 },
    { day: "Tue", n: 38 },
    { day: "Wed", n: 31 },
    { day: "Thu", n: 45 },
  ];

  return (
    <main className="mx-auto max-w-xl p-6">
      <h1 className="text-xl font-bold">Weekly signups</h1>
      <p className="text-gray-600">138 new accounts so far this week</p>
      <div className="mt-4 rounded-xl border p-4">
        <ResponsiveContainer width="100%" height="100%">
          <BarChart data={data}>
            <XAxis dataKey="day" />
            <YAxis />
            <Bar dataKey="n" fill="#4f46e5" />
          </BarChart>
        </ResponsiveContainer>
      </div>
    </main>
  );
}
