import { Mail, Linkedin, MapPin } from "lucide-react";
export default function Footer() {
  return (
    <footer className="flex gap-4 bg-slate-900 p-8 text-slate-200">
      <MapPin /> Berlin{" "}
      <a href="mailto:hi@example.com" aria-label="Mail">
        <Mail />
      </a>
      <a href="#" aria-label="LinkedIn">
        <Linkedin />
      </a>
    </footer>
  );
}
