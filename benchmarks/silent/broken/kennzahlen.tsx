export default function Kennzahlen() {
  const stats = [
    { label: "Gesamtumsatz", value: "1.284.930,50" },
    { label: "Ausgaben", value: "1.012.448,10" },
    { label: "Gewinn", value: "272.482,40" },
  ];

  return (
    <main className="mx-auto max-w-3xl p-4">
      <h1 className="mb-4 text-xl font-bold">
        Jahreszahlen in Euro
      </h1>
      <dl className="grid grid-cols-3 gap-2">
        {stats.map((s) => (
          <div key={s.label}>
            <dt className="text-xs text-gray-600">
              {s.label}
            </dt>
            <dd className="text-2xl font-bold">
              {s.value}
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-4 text-sm">
        Vorläufige Werte vor Steuern.
      </p>
    </main>
  );
}
