import { useState } from "react";

export default function CheckoutSteps() {
  const [paid, setPaid] = useState(false);

  return (
    <main className="mx-auto flex h-screen max-w-md flex-col p-4">
      <h1 className="text-xl font-bold">Checkout</h1>
      <p className="mt-3">
        {paid
          ? "Thank you for your order."
          : "Linen shirt, size M: $48.00"}
      </p>
      <button
        onClick={() => setPaid(true)}
        className="mt-auto rounded bg-indigo-600 py-3 text-white"
      >
        Pay now
      </button>
      <footer className="fixed inset-x-0 bottom-0 grid h-20 place-items-center bg-slate-900 text-sm text-white">
        Free delivery on orders over $40
      </footer>
    </main>
  );
}
