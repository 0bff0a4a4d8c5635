// Notices what StrictMode could double. Only an experiment can tell whether it does.
import { activity, isUserEvent } from "./hooks";
import { suspect } from "./report";
import { changedSince, contentsOf } from "./values";

const LOOKS_AT_AN_UPDATER = 6;
const MOST_OBJECTS = 300;

const looks = new Map<string, number>();
let isUpdating = false;
let hasUserActed = false;
let early: Error[] = [];

export function forgetUpdaters(): void {
  looks.clear();
  [early, hasUserActed] = [[], false];
}

/** Told of every update. Gives `compute`, which may now also watch what it does. */
export function watchPurity(given: unknown, isComputed: boolean, compute: (state: unknown) => unknown) {
  hasUserActed ||= isUserEvent();
  if (isUpdating) suspect("strict", { stack: new Error() });
  if (!isComputed) return compute;
  const source = String(given);
  const count = looks.get(source) ?? 0;
  looks.set(source, count + 1);
  const stack = count < LOOKS_AT_AN_UPDATER ? new Error() : undefined;
  if (stack && !isUserEvent() && (!hasUserActed || activity.effect)) early.push(stack);
  return (state: unknown) => {
    const contents = stack && contentsOf([state], MOST_OBJECTS);
    isUpdating = true;
    try {
      return compute(state);
    } finally {
      isUpdating = false;
      if (contents && changedSince(contents).size) suspect("strict", { stack });
    }
  };
}

/** An effect that is not cleaned up does its work twice, and an update that builds on the state then shows that. */
export function suspectEffects(): void {
  for (const stack of early.splice(0)) if (activity.hasEffectWithoutCleanup) suspect("strict", { stack });
}
