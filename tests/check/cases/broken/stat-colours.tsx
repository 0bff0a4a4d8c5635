import { Users, Wallet } from "lucide-react";
const stats = [
  { label: "Users", color: "violet", icon: Users },
  { label: "Income", color: "amber", icon: Wallet },
];
export default function Stats() {
  return (
    <div className="flex gap-4">
      {stats.map((s) => (
        <div key={s.label} className={`rounded-xl p-4 bg-${s.color}-100`}>
          <s.icon />
          {s.label}
        </div>
      ))}
    </div>
  );
}
