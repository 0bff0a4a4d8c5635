import { ResponsiveContainer, PieChart, Pie } from "recharts";

export default function BudgetAnneau() {
  const data = [
    { name: "Loyer", value: 800, fill: "#4f46e5" },
    { name: "Courses", value: 350, fill: "#0d9488" },
    { name: "Loisirs", value: 150, fill: "#d97706" },
  ];

  return (
    <main className="mx-auto max-w-sm p-6">
      <h1 className="text-xl font-bold">Budget du mois</h1>
      <div className="relative h-56">
        <ResponsiveContainer>
          <PieChart>
            <Pie
              data={data}
              dataKey="value"
              innerRadius={60}
              outerRadius={90}
            />
          </PieChart>
        </ResponsiveContainer>
        <b className="pointer-events-none absolute inset-0 grid place-items-center">
          1 300 €
        </b>
      </div>
      {data.map((d) => (
        <p key={d.name} className="flex items-center gap-2">
          <span
            className="size-3 rounded-full"
            style={{ background: d.fill }}
          />
          {d.name} : {d.value} €
        </p>
      ))}
    </main>
  );
}
