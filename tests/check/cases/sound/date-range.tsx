"use client";
import { useState } from "react";
import { addDays, differenceInCalendarDays, format } from "date-fns";
import { CalendarIcon } from "lucide-react";
import type { DateRange } from "react-day-picker";
import { Button } from "@/components/ui/button";
import { Calendar } from "@/components/ui/calendar";
import { Popover, PopoverContent, PopoverTrigger } from "@/components/ui/popover";
export default function StayPicker() {
  const [range, setRange] = useState<DateRange | undefined>({ from: new Date(), to: addDays(new Date(), 3) });
  const nights = range?.from && range.to ? differenceInCalendarDays(range.to, range.from) : 0;
  return (
    <div className="grid gap-2 p-6">
      <Popover>
        <PopoverTrigger asChild>
          <Button variant={"outline"} className="w-[300px] justify-start text-left font-normal">
            <CalendarIcon />
            {range?.from ? format(range.from, "LLL dd, y") : "Pick dates"}
          </Button>
        </PopoverTrigger>
        <PopoverContent className="w-auto p-0" align="start">
          <Calendar
            mode="range"
            defaultMonth={range?.from}
            selected={range}
            onSelect={setRange}
            numberOfMonths={2}
            disabled={(d) => d < new Date()}
          />
        </PopoverContent>
      </Popover>
      <p>
        {nights} nights · ${(nights * 129).toLocaleString()}
      </p>
    </div>
  );
}
