import { format } from "date-fns";
import { useState } from "react";
export default function Agenda() {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>Next meeting</summary>
      {open && format(new Date(), "YYYY-MM-DD")}
    </details>
  );
}
