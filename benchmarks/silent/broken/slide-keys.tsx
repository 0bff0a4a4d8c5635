import { useEffect, useState } from "react";

export default function SlideKeys() {
  const [page, setPage] = useState(1);

  useEffect(() => {
    const onKey = (e: KeyboardEvent) => {
      if (e.key === "ArrowRight") setPage((p) => Math.min(200, p + 1));
    };
    window.addEventListener("keydown", onKey);
    document.title = `Page ${page}`;
  }, [page]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Annual report</h1>
      <div className="grid h-48 place-items-center rounded bg-slate-100 text-2xl">
        Page {page} of 200
      </div>
      <button
        onClick={() => setPage(Math.min(200, page + 1))}
        className="rounded border px-4 py-2"
      >
        Next page
      </button>
      <p className="text-sm text-gray-600">
        You can also use the right arrow key.
      </p>
    </main>
  );
}
