export default function InvoiceDue() {
  const invoices = [
    { id: "INV-201", due: "2025-03-01" },
    { id: "INV-202", due: "2025-04-15" },
  ];

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Open invoices</h1>
      {invoices.map((x) => (
        <div key={x.id} className="flex justify-between rounded border p-3">
          <b>{x.id}</b>
          <time dateTime={x.due}>
            Due{" "}
            {new Date(x.due).toLocaleDateString("en-US", {
              dateStyle: "medium",
            })}
          </time>
        </div>
      ))}
      <p className="text-sm text-gray-600">
        Late payments carry a 2% monthly fee.
      </p>
    </main>
  );
}
