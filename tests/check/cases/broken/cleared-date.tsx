import { useState } from "react";
import { format } from "date-fns";
export default function Deadline() {
  const [day, setDay] = useState("2025-03-01");
  return (
    <label>
      Due <input type="date" value={day} onChange={(e) => setDay(e.target.value)} /> {format(new Date(day), "PPP")}
    </label>
  );
}
