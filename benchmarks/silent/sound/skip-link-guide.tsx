import { useState } from "react";

export default function SkipLinkGuide() {
  const [large, setLarge] = useState(false);

  return (
    <div>
      <a href="#content" className="sr-only focus:not-sr-only">
        Skip to main content
      </a>
      <header className="bg-blue-900 p-4 font-bold text-white">
        Riverside Council
      </header>
      <main id="content" className="mx-auto max-w-lg space-y-4 p-6">
        <h1 className="text-xl font-bold">Recycling collections</h1>
        <p style={{ fontSize: large ? 22 : 16, lineHeight: 1.6 }}>
          Put your green bin out by 7 am on Thursday. Rinse jars and flatten
          cardboard first.
        </p>
        <button
          onClick={() => setLarge(!large)}
          className="rounded border px-4 py-2"
        >
          {large ? "Smaller text" : "Larger text"}
        </button>
      </main>
    </div>
  );
}
