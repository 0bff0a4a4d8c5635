import { Bar, BarChart, ResponsiveContainer, XAxis } from "recharts";
import { ChartTooltip, ChartTooltipContent } from "@/components/ui/chart";
export default function Sales() {
  return (
    <ResponsiveContainer width="100%" height={300}>
      <BarChart
        data={[
          { m: "Jan", v: 4 },
          { m: "Feb", v: 7 },
        ]}
      >
        <XAxis dataKey="m" />
        <ChartTooltip content={<ChartTooltipContent />} />
        <Bar dataKey="v" />
      </BarChart>
    </ResponsiveContainer>
  );
}
