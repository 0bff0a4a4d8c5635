import { eachDayOfInterval, subWeeks, startOfWeek, format, isToday } from "date-fns";
import { useState } from "react";
import { Tooltip, TooltipContent, TooltipProvider, TooltipTrigger } from "@/components/ui/tooltip";
const SHADES = ["bg-gray-100", "bg-emerald-200", "bg-emerald-400", "bg-emerald-600"];
export default function Heatmap() {
  const [done, setDone] = useState<Map<string, number>>(new Map());
  const days = eachDayOfInterval({ start: startOfWeek(subWeeks(new Date(), 52)), end: new Date() });
  return (
    <TooltipProvider delayDuration={0}>
      <div className="grid grid-flow-col grid-rows-7 gap-[3px] overflow-x-auto p-6">
        {days.map((d) => {
          const key = format(d, "yyyy-MM-dd"),
            level = done.get(key) ?? 0;
          return (
            <Tooltip key={key}>
              <TooltipTrigger
                aria-label={key}
                onClick={() => setDone(new Map(done).set(key, (level + 1) % 4))}
                className={`size-3 rounded-[2px] ${SHADES[level]} ${isToday(d) ? "outline outline-1" : ""}`}
              />
              <TooltipContent>
                {level} on {format(d, "MMM do")}
              </TooltipContent>
            </Tooltip>
          );
        })}
      </div>
    </TooltipProvider>
  );
}
