import { useState } from "react";

export default function OrderPicker() {
  const [orders, setOrders] = useState([1043, 1042, 1041]);
  const [done, setDone] = useState<Record<number, boolean>>({});

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Orders to pick</h1>
      <button
        onClick={() => setOrders([orders[0] + 1, ...orders])}
        className="rounded bg-slate-900 px-4 py-2 text-white"
      >
        New order
      </button>
      {orders.map((o, i) => (
        <label key={o} className="flex gap-3 rounded border p-3">
          <input
            type="checkbox"
            checked={!!done[i]}
            onChange={(e) => setDone({ ...done, [i]: e.target.checked })}
          />
          Order #{o}
        </label>
      ))}
    </main>
  );
}
