import { useState } from "react";

export default function InventorySort() {
  const [ascending, setAscending] = useState(true);
  const rows = [
    { name: "Bolts", qty: 340 },
    { name: "Hinges", qty: 28 },
    { name: "Washers", qty: 910 },
  ].sort((a, b) => (ascending ? a.qty - b.qty : b.qty - a.qty));

  return (
    <main className="mx-auto max-w-md p-6">
      <h1 className="mb-3 text-xl font-bold">Inventory</h1>
      <table className="w-full text-left">
        <thead>
          <tr>
            <th>Part</th>
            <th>
              <button onClick={() => setAscending(!ascending)}>
                Quantity {ascending ? "↑" : "↓"}
              </button>
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((r) => (
            <tr key={r.name} className="border-t">
              <td className="py-2">{r.name}</td>
              <td>{r.qty}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </main>
  );
}
