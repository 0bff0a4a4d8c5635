import { PieChart } from "lucide-react";
import { Pie, ResponsiveContainer } from "recharts";
export default function Share() {
  return (
    <div>
      <h2>Market share</h2>
      <ResponsiveContainer width="100%" height={240}>
        <PieChart>
          <Pie data={[{ v: 3 }, { v: 5 }]} dataKey="v" />
        </PieChart>
      </ResponsiveContainer>
    </div>
  );
}
