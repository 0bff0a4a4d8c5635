import { useState } from "react";
import { ToggleGroup, ToggleGroupItem } from "@/components/ui/toggle-group";
const PLANS: Record<string, { price: number }> = { month: { price: 12 }, year: { price: 120 } };
export default function Pricing() {
  const [period, setPeriod] = useState("month");
  return (
    <div>
      <ToggleGroup type="single" value={period} onValueChange={setPeriod}>
        <ToggleGroupItem value="month">Monthly</ToggleGroupItem>
        <ToggleGroupItem value="year">Yearly</ToggleGroupItem>
      </ToggleGroup>
      <p>${PLANS[period].price}</p>
    </div>
  );
}
