import {
  ResponsiveContainer,
  XAxis,
  YAxis,
  LineChart,
  Line,
  Tooltip,
} from "recharts";

export default function RevenueTrend() {
  const data = [
    { month: "Jan", total: 42 },
    { month: "Feb", total: 51 },
    { month: "Mar", total: 48 },
    { month: "Apr", total: 63 },
  ];

  return (
    <main className="mx-auto max-w-xl p-6">
      <h1 className="text-xl font-bold">Revenue</h1>
      <p className="text-gray-600">Thousands of dollars per month</p>
      <div className="mt-4 h-64">
        <ResponsiveContainer width="100%" height="100%">
          <LineChart data={data}>
            <XAxis dataKey="month" />
            <YAxis width={36} />
            <Tooltip />
            <Line dataKey="total" stroke="#4338ca" strokeWidth={2} />
          </LineChart>
        </ResponsiveContainer>
      </div>
    </main>
  );
}
