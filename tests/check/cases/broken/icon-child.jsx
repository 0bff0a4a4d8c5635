import { Zap, Shield } from "lucide-react";
const features = [
  { icon: Zap, title: "Fast" },
  { icon: Shield, title: "Safe" },
];
export default function Features() {
  return (
    <div>
      {features.map((f) => (
        <div key={f.title}>
          {f.icon}
          <h3>{f.title}</h3>
        </div>
      ))}
    </div>
  );
}
