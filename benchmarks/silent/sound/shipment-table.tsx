export default function ShipmentTable() {
  const rows = [
    ["SH-301", "Rotterdam", "Singapore", "Blue Anchor Lines", "In transit"],
    ["SH-302", "Hamburg", "New York", "Atlantic Freight", "Delivered"],
  ];

  return (
    <main className="mx-auto max-w-3xl p-4">
      <h1 className="mb-4 text-xl font-bold">Shipments</h1>
      <div tabIndex={0} className="overflow-x-auto rounded-xl border">
        <table className="w-full whitespace-nowrap text-left">
          <thead>
            <tr>
              {["Ref", "From", "To", "Carrier", "Status"].map((h) => (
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
