import { useSyncExternalStore } from "react";

// A preview has no other page to go to, so its history is kept in memory.
const entries = [new URL("https://preview.invalid/")];
let position = 0;
const listeners = new Set<() => void>();

export let params: Record<string, string | string[]> = {};

/** Begins the history again, at a route with these parameters. */
export function startAt(address: string, given: typeof params) {
  entries.splice(0, Infinity, new URL(address, entries[0]));
  [position, params] = [0, given];
}

/** Moves through the history, as far as it reaches. */
export function go(steps: number) {
  position = Math.max(0, Math.min(entries.length - 1, position + steps));
  for (const notify of listeners) notify();
}

/** Changes the address that the hooks report. One on another site is ignored. */
export function navigate(href: string, { replace = false } = {}) {
  const url = new URL(href, entries[position]);
  if (url.origin !== entries[position].origin) return;
  entries.splice(replace ? position : position + 1, Infinity, url);
  go(replace ? 0 : 1);
}

function subscribe(notify: () => void) {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

/** One piece of the current address. Its reader renders again only when that piece changes. */
export function useAddress(piece: "pathname" | "search"): string {
  return useSyncExternalStore(subscribe, () => entries[position][piece]);
}
