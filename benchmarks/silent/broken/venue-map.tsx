import { useState } from "react";

export default function VenueMap() {
  const [show, setShow] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Conference venue</h1>
      <button
        onClick={() => setShow(!show)}
        className="rounded border px-4 py-2"
      >
        {show ? "Hide floor plan" : "Show floor plan"}
      </button>
      {show && (
        <section className="relative overflow-hidden rounded-xl">
          <div className="absolute inset-0 grid grid-cols-2 gap-2">
            {["Main hall", "Workshop", "Cafe", "Reception"].map((r) => (
              <div key={r} className="bg-emerald-100 p-4">
                {r}
              </div>
            ))}
          </div>
        </section>
      )}
      <p className="text-gray-600">All rooms are on the ground floor.</p>
    </main>
  );
}
