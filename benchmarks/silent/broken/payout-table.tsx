export default function PayoutTable() {
  const rows = [
    ["PO-1001", "Northwind Traders", "Bank transfer", "Completed", "$4,210.00"],
    ["PO-1002", "Contoso Logistics", "Company card", "Processing", "$980.50"],
  ];

  return (
    <main className="mx-auto max-w-3xl p-4">
      <h1 className="mb-4 text-xl font-bold">Payouts</h1>
      <div className="overflow-hidden rounded-xl border">
        <table className="w-full whitespace-nowrap text-left">
          <thead>
            <tr>
              {["Ref", "Vendor", "Method", "Status", "Amount"].map((h) => (
                <th key={h} className="p-3">
                  {h}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((r) => (
              <tr key={r[0]} className="border-t">
                {r.map((c) => (
                  <td key={c} className="p-3">
                    {c}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </main>
  );
}
