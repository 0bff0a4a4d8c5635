import { useState } from "react";

export default function BillSplitter() {
  const [bill, setBill] = useState("84");
  const [people, setPeople] = useState("3");
  const share = Number(bill) / Number(people);
  const valid = Number.isFinite(share) && share > 0;

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Split the bill</h1>
      <label className="block">
        Total
        <input
          type="number"
          value={bill}
          onChange={(e) => setBill(e.target.value)}
          className="w-full rounded border p-2"
        />
      </label>
      <label className="block">
        People
        <input
          type="number"
          value={people}
          onChange={(e) => setPeople(e.target.value)}
          className="w-full rounded border p-2"
        />
      </label>
      <p className="text-lg wrap-anywhere">
        {valid
          ? `$${share.toFixed(2)} each`
          : "Enter a total and a party size."}
      </p>
    </main>
  );
}
