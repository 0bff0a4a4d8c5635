// Dark mode, which a style sheet knows by a class on the root or by the system's preference.
import { run } from "../scenario/run";

/** The system's preference is set from outside. An app that starts may take the class off again. */
export function keepTheme(): void {
  const { classList } = document.documentElement;
  if (run.scenario.theme === "dark" && !classList.contains("dark")) classList.add("dark");
}

let switchesTheme = false;

/** An app that has a switch takes the class off the root when it starts in the light. */
export function watchTheme(): void {
  const { classList } = document.documentElement;
  for (const name of ["add", "remove", "toggle"] as const) {
    classList[name] = (...given: any[]) => {
      switchesTheme ||= given.includes("dark");
      return Reflect.apply(DOMTokenList.prototype[name], classList, given);
    };
  }
}

export const hasThemeSwitch = () => switchesTheme;

export const isDark = () => document.documentElement.classList.contains("dark");

/** At once, without the transitions that it would start. */
export function setDark(on: boolean): void {
  const root = document.documentElement;
  const before = new Set(document.getAnimations());
  root.className = on ? `${root.className} dark` : root.className.replace(/ dark$/, "");
  for (const each of document.getAnimations()) if (each instanceof CSSTransition && !before.has(each)) each.cancel();
}
