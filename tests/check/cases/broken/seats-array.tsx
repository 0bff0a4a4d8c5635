import { useState } from "react";
export default function Guests() {
  const [guests, setGuests] = useState(2);
  return (
    <div>
      <input
        aria-label="Guests"
        type="number"
        min={1}
        value={guests}
        onChange={(e) => setGuests(parseInt(e.target.value))}
      />
      {[...Array(guests)].map((_, i) => (
        <p key={i}>Guest {i + 1}</p>
      ))}
    </div>
  );
}
