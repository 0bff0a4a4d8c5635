export default function ShohinSlider() {
  const items = [
    { name: "宇治抹茶", price: 1200 },
    { name: "ほうじ茶", price: 680 },
    { name: "玄米茶", price: 540 },
    { name: "玉露", price: 2400 },
  ];

  return (
    <main className="mx-auto max-w-lg p-6">
      <h1 className="mb-4 text-xl font-bold">おすすめのお茶</h1>
      <ul tabIndex={0} className="flex snap-x gap-3 overflow-x-auto pb-3">
        {items.map((i) => (
          <li
            key={i.name}
            className="w-44 shrink-0 snap-start rounded-xl border p-3"
          >
            <div className="mb-2 h-24 rounded bg-green-200" />
            <h2 className="font-semibold">{i.name}</h2>
            <p>{i.price.toLocaleString("ja-JP")}円</p>
          </li>
        ))}
      </ul>
    </main>
  );
}
