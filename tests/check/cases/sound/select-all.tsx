import { useState } from "react";
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from "@/components/ui/select";
export default function Filter() {
  const [v, setV] = useState("books");
  return (
    <Select value={v} onValueChange={setV}>
      <SelectTrigger aria-label="Category">
        <SelectValue />
      </SelectTrigger>
      <SelectContent>
        <SelectItem value="">All</SelectItem>
        <SelectItem value="books">Books</SelectItem>
      </SelectContent>
    </Select>
  );
}
