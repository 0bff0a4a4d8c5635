/** One action's button often gives way to its opposite, which the second click of a double click must not reach. */
import { useSyncExternalStore } from "react";

const DOUBLE_CLICK_MS = 500;

const listeners = new Set<() => void>();
let cooling = false;

function set(next: boolean) {
  cooling = next;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Puts every action out of use for a moment. False if they already are. */
export function beginCooldown() {
  if (cooling) return false;
  set(true);
  setTimeout(() => set(false), DOUBLE_CLICK_MS);
  return true;
}

export const useCooling = () => useSyncExternalStore(subscribe, () => cooling);
