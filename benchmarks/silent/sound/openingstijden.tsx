export default function Openingstijden() {
  const hours = [
    ["Maandag", "Gesloten"],
    ["Dinsdag t/m vrijdag", "9.00 – 18.00"],
    ["Zaterdag", "10.00 – 17.00"],
  ];

  return (
    <main className="min-h-screen bg-stone-50 p-6 text-stone-900 dark:bg-stone-900 dark:text-stone-50">
      <div className="mx-auto max-w-md">
        <h1 className="text-xl font-bold">Openingstijden</h1>
        <dl className="mt-4 space-y-2">
          {hours.map(([day, time]) => (
            <div
              key={day}
              className="flex justify-between gap-3 rounded bg-white p-3 dark:bg-stone-800"
            >
              <dt>{day}</dt>
              <dd className="text-stone-600 dark:text-stone-300">{time}</dd>
            </div>
          ))}
        </dl>
      </div>
    </main>
  );
}
