import { useState } from "react";
import { X } from "lucide-react";

export default function DismissAlerts() {
  const initial = [
    "Your trial ends in three days.",
    "A new device signed in.",
    "Your report is ready.",
  ];
  const [alerts, setAlerts] = useState(initial);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Alerts</h1>
      {alerts.map((a) => (
        <div
          key={a}
          className="flex items-center justify-between gap-2 rounded bg-amber-50 p-3 text-amber-900"
        >
          <p>{a}</p>
          <button
            aria-label="Dismiss"
            onClick={() => setAlerts(alerts.filter((x) => x !== a))}
            className="p-1"
          >
            <X size={18} />
          </button>
        </div>
      ))}
      {alerts.length === 0 && (
        <button
          onClick={() => setAlerts(initial)}
          className="rounded border px-4 py-2"
        >
          Show dismissed alerts
        </button>
      )}
    </main>
  );
}
