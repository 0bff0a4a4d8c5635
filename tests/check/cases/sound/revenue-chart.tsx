"use client";
import * as React from "react";
import { Area, AreaChart, CartesianGrid, XAxis } from "recharts";
import { Card, CardContent, CardHeader, CardTitle } from "@/components/ui/card";
import {
  type ChartConfig,
  ChartContainer,
  ChartLegend,
  ChartLegendContent,
  ChartTooltip,
  ChartTooltipContent,
} from "@/components/ui/chart";
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from "@/components/ui/select";
const data = Array.from({ length: 90 }, (_, i) => ({
  date: new Date(Date.UTC(2024, 3, i + 1)).toISOString().slice(0, 10),
  web: 200 + ((i * 53) % 170),
  app: 120 + ((i * 31) % 140),
}));
const config = {
  web: { label: "Web", color: "var(--chart-1)" },
  app: { label: "App", color: "var(--chart-2)" },
} satisfies ChartConfig;
export default function Component() {
  const [range, setRange] = React.useState("90");
  return (
    <Card className="@container/card">
      <CardHeader className="flex flex-row items-center space-y-0">
        <CardTitle>Visitors</CardTitle>
        <Select value={range} onValueChange={setRange}>
          <SelectTrigger className="w-[160px] sm:ml-auto" aria-label="Range">
            <SelectValue />
          </SelectTrigger>
          <SelectContent>
            {["90", "30", "7"].map((d) => (
              <SelectItem key={d} value={d}>
                Last {d} days
              </SelectItem>
            ))}
          </SelectContent>
        </Select>
      </CardHeader>
      <CardContent>
        <ChartContainer config={config} className="aspect-auto h-[250px] w-full">
          <AreaChart accessibilityLayer data={data.slice(-Number(range))}>
            <CartesianGrid vertical={false} />
            <XAxis
              dataKey="date"
              tickFormatter={(v) => new Date(v).toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" })}
            />
            <ChartTooltip cursor={false} content={<ChartTooltipContent indicator="dot" />} />
            <Area dataKey="web" type="natural" fill="var(--color-web)" stackId="a" />
            <Area dataKey="app" type="natural" fill="var(--color-app)" stackId="a" />
            <ChartLegend content={<ChartLegendContent />} />
          </AreaChart>
        </ChartContainer>
      </CardContent>
    </Card>
  );
}
