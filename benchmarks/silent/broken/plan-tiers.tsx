export default function PlanTiers() {
  const plans = [
    { name: "Starter", price: 9, top: false },
    { name: "Growth", price: 29, top: true },
  ];

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Plans</h1>
      {plans.map((p) => (
        <section
          key={p.name}
          className={`rounded-xl border p-5 ${p.top ? "bg-slate-900 text-white" : "bg-white"}`}
        >
          <h2 className="font-semibold">{p.name}</h2>
          <p className="text-3xl font-bold text-slate-900">
            ${p.price}
          </p>
          <p className="text-sm">
            Per month, cancel whenever you like.
          </p>
        </section>
      ))}
    </main>
  );
}
