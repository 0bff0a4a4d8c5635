import { Check } from "lucide-react";

export default function SecurityTips() {
  const tips = [
    "Turn on two-step verification",
    "Review your active sessions",
    "Keep your recovery codes safe",
  ];

  return (
    <main className="min-h-screen bg-slate-50 p-6 text-slate-900 dark:bg-slate-950 dark:text-slate-100">
      <div className="mx-auto max-w-md">
        <h1 className="text-xl font-bold">Security checkup</h1>
        <p className="text-slate-600 dark:text-slate-300">
          Three steps to protect your account.
        </p>
        <ul className="mt-4 space-y-3">
          {tips.map((t) => (
            <li
              key={t}
              className="flex items-center gap-3 rounded-xl bg-white p-4"
            >
              <Check size={18} />
              {t}
            </li>
          ))}
        </ul>
      </div>
    </main>
  );
}
