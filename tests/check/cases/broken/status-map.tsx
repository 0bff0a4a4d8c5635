import { useState } from "react";
const STYLES: Record<string, { dot: string }> = { paid: { dot: "bg-green-500" }, open: { dot: "bg-amber-500" } };
const orders = Array.from({ length: 40 }, (_, i) => ({
  id: 1000 + i,
  status: i === 38 ? "refunded" : i % 2 ? "paid" : "open",
}));
export default function Orders() {
  const [page, setPage] = useState(0);
  return (
    <div>
      {orders.slice(page * 4, page * 4 + 4).map((o) => (
        <p key={o.id}>
          <span className={`inline-block size-2 ${STYLES[o.status].dot}`} /> #{o.id}
        </p>
      ))}
      <button disabled={page === 0} onClick={() => setPage(page - 1)}>
        Previous
      </button>
      <span>Page {page + 1} of 10</span>
      <button disabled={page === 9} onClick={() => setPage(page + 1)}>
        Next
      </button>
    </div>
  );
}
