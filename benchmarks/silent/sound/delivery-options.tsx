import { useState } from "react";

export default function DeliveryOptions() {
  const options = [
    { name: "Standard", cost: 0 },
    { name: "Express", cost: 6 },
    { name: "Same day", cost: 14 },
  ];
  const [cost, setCost] = useState(0);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Delivery speed</h1>
      {options.map((o) => (
        <label
          key={o.name}
          className="flex gap-3 rounded border p-3 has-checked:bg-blue-50"
        >
          <input
            type="radio"
            name="speed"
            checked={cost === o.cost}
            onChange={() => setCost(o.cost)}
          />
          <span className="flex-1">{o.name}</span>
          <b>{o.cost ? `$${o.cost}` : "Free"}</b>
        </label>
      ))}
      <p>Order total: ${52 + cost}</p>
    </main>
  );
}
