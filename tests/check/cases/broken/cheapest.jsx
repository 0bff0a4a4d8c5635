import { useState } from "react";
const flights = [
  { line: "Aero", price: 120 },
  { line: "Blue", price: 95 },
  { line: "Cirrus", price: 140 },
];
export default function Flights() {
  const [off, setOff] = useState([]);
  const shown = flights.filter((f) => !off.includes(f.line));
  const best = shown.reduce((a, b) => (a.price < b.price ? a : b));
  return (
    <div>
      {flights.map((f) => (
        <label key={f.line}>
          <input
            type="checkbox"
            checked={!off.includes(f.line)}
            onChange={(e) => setOff(e.target.checked ? off.filter((l) => l !== f.line) : [...off, f.line])}
          />
          {f.line}
        </label>
      ))}
      <p>Cheapest: {best.line}</p>
    </div>
  );
}
