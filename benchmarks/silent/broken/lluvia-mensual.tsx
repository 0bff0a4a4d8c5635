export default function LluviaMensual() {
  const months = [
    { name: "Ene", mm: 80 },
    { name: "Feb", mm: 55 },
    { name: "Mar", mm: 65 },
    { name: "Abr", mm: 30 },
  ];

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="text-xl font-bold">Lluvia mensual</h1>
      <div className="mt-4 flex h-48 items-end gap-3">
        {months.map((m) => (
          <div key={m.name} className="flex-1 text-center">
            <div
              className="rounded-t bg-sky-600"
              style={{ height: `${m.mm}%` }}
            />
            <span className="text-sm">{m.name}</span>
          </div>
        ))}
      </div>
      <p className="mt-3 text-sm text-gray-600">
        Milímetros registrados en la estación central.
      </p>
    </main>
  );
}
