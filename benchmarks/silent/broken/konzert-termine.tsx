export default function KonzertTermine() {
  const shows = [
    { city: "Hamburg", date: "24.10.2025" },
    { city: "Leipzig", date: "28.10.2025" },
  ];

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Herbsttournee</h1>
      {shows.map((s) => (
        <div key={s.city} className="flex justify-between rounded border p-3">
          <b>{s.city}</b>
          <span>
            {new Date(s.date).toLocaleDateString("de-DE", {
              dateStyle: "long",
            })}
          </span>
        </div>
      ))}
      <p className="text-sm text-gray-600">
        Einlass ist jeweils eine Stunde vor Beginn.
      </p>
    </main>
  );
}
