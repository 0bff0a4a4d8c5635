export default function KpiOverview() {
  const stats = [
    { label: "Orders", value: 1284, change: 4.2 },
    { label: "Visitors", value: 48210, change: -1.3 },
    { label: "Refunds", value: 19, change: 0.4 },
  ];

  return (
    <main className="mx-auto max-w-3xl p-6">
      <h1 className="mb-4 text-xl font-bold">This month</h1>
      <dl className="grid gap-3 sm:grid-cols-3">
        {stats.map((s) => (
          <div key={s.label} className="rounded-xl border p-4">
            <dt className="text-sm text-gray-600">{s.label}</dt>
            <dd className="text-2xl font-bold">
              {s.value.toLocaleString("en-US")}
            </dd>
            <dd className="text-sm">
              {s.change > 0 ? "Up" : "Down"} {Math.abs(s.change)}%
            </dd>
          </div>
        ))}
      </dl>
    </main>
  );
}
