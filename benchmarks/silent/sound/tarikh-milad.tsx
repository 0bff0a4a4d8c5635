export default function TarikhMilad() {
  const people = [
    { name: "ليلى", date: "1994-03-01" },
    { name: "عمر", date: "1990-11-30" },
  ];
  function format(iso: string) {
    const [y, m, d] = iso.split("-").map(Number);
    return new Date(y, m - 1, d).toLocaleDateString("ar-EG", {
      day: "numeric",
      month: "long",
    });
  }

  return (
    <main dir="rtl" className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">أعياد ميلاد الفريق</h1>
      {people.map((p) => (
        <div
          key={p.name}
          className="flex justify-between rounded bg-pink-50 p-3"
        >
          <b>{p.name}</b>
          <time dateTime={p.date}>{format(p.date)}</time>
        </div>
      ))}
    </main>
  );
}
