export default function NightReading() {
  const books = [
    { title: "The Salt Path", percent: 64 },
    { title: "Piranesi", percent: 20 },
  ];

  return (
    <main className="min-h-screen bg-white p-6 text-gray-900 dark:bg-gray-950 dark:text-gray-100">
      <div className="mx-auto max-w-md space-y-3">
        <h1 className="text-xl font-bold">Currently reading</h1>
        {books.map((b) => (
          <article
            key={b.title}
            className="rounded-xl bg-gray-100 p-4 dark:bg-gray-800"
          >
            <h2 className="font-semibold">{b.title}</h2>
            <p className="text-sm text-gray-600 dark:text-gray-300">
              {b.percent}% read
            </p>
            <div
              className="mt-2 h-2 rounded bg-indigo-500"
              style={{ width: `${b.percent}%` }}
            />
          </article>
        ))}
      </div>
    </main>
  );
}
