export default function JoursFeries() {
  const days = [
    { name: "Fête du Travail", date: "2025-05-01" },
    { name: "Fête nationale", date: "2025-07-14" },
    { name: "Noël", date: "2025-12-25" },
  ];
  const format = new Intl.DateTimeFormat("fr-FR", {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="text-xl font-bold">Jours de fermeture</h1>
      <ul className="divide-y">
        {days.map((d) => (
          <li key={d.date} className="flex justify-between py-3">
            <span>{d.name}</span>
            <time dateTime={d.date}>{format.format(new Date(d.date))}</time>
          </li>
        ))}
      </ul>
    </main>
  );
}
