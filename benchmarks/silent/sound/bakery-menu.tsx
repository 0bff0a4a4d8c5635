export default function BakeryMenu() {
  const items = [
    { name: "Sourdough loaf", note: "Fermented for two days", price: 7 },
    { name: "Cardamom bun", note: "Baked every morning", price: 4 },
  ];

  return (
    <main className="min-h-screen bg-orange-50 p-6 text-stone-900">
      <div className="mx-auto max-w-md space-y-4">
        <h1 className="font-serif text-3xl">Crumb and Co.</h1>
        {items.map((i) => (
          <article
            key={i.name}
            className="flex justify-between rounded-xl bg-white p-4"
          >
            <div>
              <h2 className="font-semibold">{i.name}</h2>
              <p className="text-sm text-stone-500">{i.note}</p>
            </div>
            <b>${i.price}</b>
          </article>
        ))}
      </div>
    </main>
  );
}
