export default function ParcelTimeline() {
  const steps = [
    ["Ordered", "Monday, 9:14"],
    ["Packed", "Monday, 15:40"],
    ["Out for delivery", "Tuesday, 7:05"],
  ];

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="mb-5 text-xl font-bold">
        Track your parcel
      </h1>
      <ol className="ml-3 space-y-6 border-l-2 border-emerald-200">
        {steps.map(([title, time], i) => (
          <li key={i} className="relative pl-7">
            <span className="absolute -left-3 grid size-6 place-items-center rounded-full bg-emerald-700 text-xs text-white">
              {i + 1}
            </span>
            <h2 className="font-semibold">{title}</h2>
            <p className="text-sm text-gray-500">{time}</p>
          </li>
        ))}
      </ol>
    </main>
  );
}
