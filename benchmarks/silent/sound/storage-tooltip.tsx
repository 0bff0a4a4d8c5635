import { useId } from "react";

export default function StorageTooltip() {
  const id = useId();

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Storage</h1>
      <div className="group relative w-fit">
        <button aria-describedby={id} className="rounded border px-3 py-1">
          What counts?
        </button>
        <span
          id={id}
          role="tooltip"
          className="pointer-events-none absolute left-0 top-full z-10 mt-1 w-56 rounded bg-gray-900 p-2 text-sm text-white opacity-0 group-focus-within:opacity-100 group-hover:opacity-100"
        >
          Files, photos and anything in the bin.
        </span>
      </div>
      <p>You are using 12 GB of your 50 GB allowance.</p>
      <progress
        value={12}
        max={50}
        aria-label="Storage used"
        className="w-full"
      />
    </main>
  );
}
