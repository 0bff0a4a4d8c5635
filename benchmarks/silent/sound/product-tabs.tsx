import { useState } from "react";

export default function ProductTabs() {
  const tabs: Record<string, string> = {
    Details: "A waxed canvas backpack with a padded laptop sleeve.",
    Care: "Brush off dirt and wipe with cold water.",
    Shipping: "Leaves our workshop within two days.",
  };
  const [tab, setTab] = useState("Details");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Field backpack</h1>
      <div role="tablist" className="flex border-b">
        {Object.keys(tabs).map((t) => (
          <button
            key={t}
            role="tab"
            aria-selected={t === tab}
            onClick={() => setTab(t)}
            className={`-mb-px border-b-2 px-4 py-2 ${t === tab ? "border-black" : "border-transparent text-gray-600"}`}
          >
            {t}
          </button>
        ))}
      </div>
      <p role="tabpanel">{tabs[tab]}</p>
    </main>
  );
}
