export default function WarrantyDetails() {
  const sections = [
    [
      "What is covered",
      "Faults in materials and workmanship for two years from purchase.",
    ],
    [
      "What is not covered",
      "Accidental damage, normal wear and unapproved repairs.",
    ],
    ["How to claim", "Bring your receipt to any of our stores."],
  ];

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Warranty</h1>
      {sections.map(([title, body], i) => (
        <details key={i} className="rounded border p-3">
          <summary className="cursor-pointer font-medium">{title}</summary>
          <p className="mt-2 text-gray-600">{body}</p>
        </details>
      ))}
    </main>
  );
}
