import { useState } from "react";

export default function PreciosPlanes() {
  const [yearly, setYearly] = useState(false);
  const plans = [
    { name: "Básico", price: 8 },
    { name: "Equipo", price: 20 },
  ];

  return (
    <main className="mx-auto max-w-xl space-y-4 p-6">
      <h1 className="text-xl font-bold">Precios</h1>
      <label className="flex gap-2">
        <input
          type="checkbox"
          checked={yearly}
          onChange={(e) => setYearly(e.target.checked)}
        />
        Pago anual
      </label>
      <div className="grid gap-3 sm:grid-cols-2">
        {plans.map((p) => (
          <section key={p.name} className="rounded-xl border p-5">
            <h2>{p.name}</h2>
            <p className="text-2xl font-bold">
              {p.price * (yearly ? 10 : 1)} € al {yearly ? "año" : "mes"}
            </p>
          </section>
        ))}
      </div>
    </main>
  );
}
