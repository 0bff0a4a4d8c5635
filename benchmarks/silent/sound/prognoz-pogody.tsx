export default function PrognozPogody() {
  const days = [
    { name: "Понедельник", sky: "Ясно", temp: 18 },
    { name: "Вторник", sky: "Облачно", temp: 15 },
    { name: "Среда", sky: "Дождь", temp: 12 },
  ];

  return (
    <main className="mx-auto max-w-sm p-4">
      <section className="rounded-2xl bg-linear-to-b from-blue-700 to-indigo-900 p-5 text-white">
        <h1 className="text-xl font-bold">Погода в Казани</h1>
        <ul className="mt-3 space-y-3">
          {days.map((d) => (
            <li
              key={d.name}
              className="flex items-center justify-between rounded bg-white/10 p-3"
            >
              <div>
                <p>{d.name}</p>
                <p className="text-sm text-white/80">{d.sky}</p>
              </div>
              <b>+{d.temp}°</b>
            </li>
          ))}
        </ul>
      </section>
    </main>
  );
}
