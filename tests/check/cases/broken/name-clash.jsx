import { LineChart, Line, Tooltip } from "recharts";
import { Tooltip } from "@/components/ui/tooltip";
export default function Trend() {
  return (
    <LineChart width={300} height={200} data={[{ v: 1 }, { v: 3 }]}>
      <Tooltip />
      <Line dataKey="v" />
    </LineChart>
  );
}
