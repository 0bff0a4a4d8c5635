import { useState } from "react";
const UNITS: Record<string, Record<string, { factor: number }>> = {
  length: { m: { factor: 1 }, ft: { factor: 3.28 } },
  mass: { kg: { factor: 1 }, lb: { factor: 2.2 } },
};
export default function Converter() {
  const [kind, setKind] = useState("length");
  const [unit, setUnit] = useState("m");
  return (
    <div>
      <select aria-label="Kind" value={kind} onChange={(e) => setKind(e.target.value)}>
        {Object.keys(UNITS).map((k) => (
          <option key={k}>{k}</option>
        ))}
      </select>
      <select aria-label="Unit" value={unit} onChange={(e) => setUnit(e.target.value)}>
        {Object.keys(UNITS[kind]).map((u) => (
          <option key={u}>{u}</option>
        ))}
      </select>
      <p>{UNITS[kind][unit].factor}</p>
    </div>
  );
}
