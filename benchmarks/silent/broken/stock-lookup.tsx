import { useEffect, useState } from "react";

export default function StockLookup() {
  const [checks, setChecks] = useState(0);
  const [stock, setStock] = useState<number | null>(null);
  const check = async () => {
    await new Promise((r) => setTimeout(r, 120));
    setStock(14);
    setChecks((c) => c + 1);
  };

  useEffect(() => {
    check();
  }, [check]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Walnut side table</h1>
      <p className="rounded bg-green-50 p-3 text-green-900">
        {stock === null ? "Checking the warehouse…" : `${stock} in stock`}
      </p>
      <p className="text-sm text-gray-600">Warehouse lookups: {checks}</p>
      <button onClick={check} className="rounded border px-4 py-2">
        Check again
      </button>
    </main>
  );
}
