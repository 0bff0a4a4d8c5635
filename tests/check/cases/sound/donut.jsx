import { useState } from "react";
import { PieChart, Pie, Cell, Tooltip, Legend, ResponsiveContainer } from "recharts";
const COLORS = ["#6366f1", "#22c55e", "#f59e0b"];
const RAD = Math.PI / 180;
const label = ({ cx, cy, midAngle, outerRadius, percent }) => (
  <text
    x={cx + (outerRadius + 18) * Math.cos(-midAngle * RAD)}
    y={cy + (outerRadius + 18) * Math.sin(-midAngle * RAD)}
    textAnchor="middle"
    className="fill-gray-600 text-xs"
  >{`${(percent * 100).toFixed(0)}%`}</text>
);
const Tip = ({ active, payload }) =>
  active && payload && payload.length ? (
    <div className="rounded bg-white p-2 shadow">
      {payload[0].name}: ${payload[0].value.toLocaleString()}
    </div>
  ) : null;
export default function Budget() {
  const [rows, setRows] = useState([
    { name: "Rent", value: 1400 },
    { name: "Food", value: 520 },
    { name: "Fun", value: 180 },
  ]);
  const [picked, setPicked] = useState(null);
  return (
    <div className="h-96 p-4">
      <ResponsiveContainer width="100%" height="80%">
        <PieChart>
          <Pie
            data={rows}
            dataKey="value"
            innerRadius={50}
            outerRadius={90}
            label={label}
            onClick={(_, i) => setPicked(rows[i].name)}
          >
            {rows.map((r, i) => (
              <Cell key={r.name} fill={COLORS[i % 3]} />
            ))}
          </Pie>
          <Tooltip content={<Tip />} />
          <Legend />
        </PieChart>
      </ResponsiveContainer>
      {picked}
      {rows.map((r) => (
        <button key={r.name} onClick={() => setRows(rows.filter((x) => x !== r))}>
          Remove {r.name}
        </button>
      ))}
    </div>
  );
}
