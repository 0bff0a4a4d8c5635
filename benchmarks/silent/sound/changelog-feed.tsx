export default function ChangelogFeed() {
  const releases = Array.from({ length: 16 }, (_, i) => ({
    version: `2.${16 - i}`,
    note: [
      "Faster search results",
      "Improved keyboard support",
      "New export options",
    ][i % 3],
  }));

  return (
    <div>
      <header className="sticky top-0 z-10 border-b bg-white p-4">
        <h1 className="text-xl font-bold">Changelog</h1>
      </header>
      <main className="mx-auto max-w-lg divide-y px-4">
        {releases.map((r) => (
          <article key={r.version} className="py-5">
            <h2 className="font-semibold">Version {r.version}</h2>
            <p className="text-gray-600">{r.note}</p>
          </article>
        ))}
      </main>
    </div>
  );
}
