import { useState } from "react";

export default function ReceiptPages() {
  const receipts = Array.from({ length: 12 }, (_, i) => ({
    id: 700 + i,
    total: 18 + i * 7,
  }));
  const [page, setPage] = useState(0);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Receipts</h1>
      {receipts.slice(page * 4, page * 4 + 4).map((r) => (
        <p key={r.id} className="flex justify-between border-b py-2">
          <span>Receipt {r.id}</span>
          <b>${r.total}</b>
        </p>
      ))}
      <nav className="flex justify-between">
        <button
          disabled={page === 0}
          onClick={() => setPage(page - 1)}
          className="disabled:text-gray-300"
        >
          Previous
        </button>
        <span>{page + 1} of 3</span>
        <button
          disabled={page === 2}
          onClick={() => setPage(page + 1)}
          className="disabled:text-gray-300"
        >
          Next
        </button>
      </nav>
    </main>
  );
}
