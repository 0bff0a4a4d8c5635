/** What the user has typed or chosen, kept across views and reloads. */
import { useReducer } from "react";

// It also holds what is too large for the browser's store.
const thisPage = new Map<string, unknown>();

export function keep(key: string, value: unknown, lasting = false) {
  thisPage.set(key, value);
  for (const store of lasting ? [sessionStorage, localStorage] : [sessionStorage]) {
    try {
      if (value === undefined) store.removeItem(key);
      else store.setItem(key, JSON.stringify(value));
    } catch {
      // A full store costs only the copy for a reload.
    }
  }
}

function kept(key: string) {
  if (!thisPage.has(key))
    thisPage.set(key, JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null"));
  return thisPage.get(key);
}

/** State that outlives a reload of this tab, one value for each key. A `lasting` one outlives the tab too. */
export function useKept<Value>(key: string, initial: Value, { lasting = false } = {}) {
  const [, changed] = useReducer((count) => count + 1, 0);
  function change(next: Value) {
    keep(key, next, lasting);
    changed();
  }
  return [(kept(key) ?? initial) as Value, change] as const;
}

/** Drops all that is kept about a run, whose keys end with its id. */
export function dropKept(runId: string) {
  for (const key of [...Object.keys(sessionStorage), ...Object.keys(localStorage)])
    if (key.endsWith(`:${runId}`)) keep(key, undefined, true);
}
