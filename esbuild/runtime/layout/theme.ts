// Dark mode, which a style sheet knows by a class on the root or by the system's preference.
import { run } from "../scenario/run";

/** The system's preference is set from outside. An app that starts may take the class off again. */
export function keepTheme(): void {
  const { classList } = document.documentElement;
  if (run.scenario.theme === "dark" && !classList.contains("dark")) classList.add("dark");
}
