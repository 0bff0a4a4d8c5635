import { useState } from "react";

export default function BookingConfirm() {
  const [sent, setSent] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Reserve a table</h1>
      <p className="text-gray-600">
        Friday at 7 pm, two guests, by the window.
      </p>
      <button
        onClick={() => setSent(true)}
        className="rounded bg-slate-900 px-4 py-2 text-white"
      >
        Reserve
      </button>
      {sent && (
        <p
          role="status"
          className="w-64 overflow-hidden whitespace-nowrap rounded bg-green-100 p-3 text-green-900"
        >
          Your table is booked. Quote reference KX-2291 at the door.
        </p>
      )}
    </main>
  );
}
