// Effects and requests that lead straight to themselves. Polling waits between rounds, and is left alone.
import { now } from "../clock";
import { type EffectRun, activity, during } from "./hooks";
import { report } from "./report";
import { yielded } from "./timers";
import { fingerprint } from "./values";

const EFFECT_ROUNDS = 4;
const REQUEST_ROUNDS = 12;
const SHORTEST_POLL_MS = 1000;

/** An effect that waits for something, and on getting it runs again with dependencies that hold the same. */
export function noteEffect(run: EffectRun): void {
  const { last } = run.effect;
  const timer = last?.timer;
  if (!timer || timer.firedAt !== now() || timer.isInterval || timer.isCancelled || timer.ticks > 1) return;
  if (timer.delay >= SHORTEST_POLL_MS || fingerprint(last.deps, 6) !== fingerprint(run.deps, 6)) return;
  // With no dependencies to go by, it is the page that must be getting nowhere.
  if (!run.deps) run.text = document.body.innerHTML;
  run.rounds = run.text === last.text ? last.rounds + 1 : 0;
  if (run.rounds === EFFECT_ROUNDS) report("endless-effect", true, timer);
}

const answered = new Map<string, { at: number; renders: number; rounds: number }>();
export const forgetRequests = () => answered.clear();

/** A request that is made again by the very render that its answer causes. */
export function watchRequests(): void {
  const { fetch } = window;
  window.fetch = (input, options) => {
    const address = input instanceof Request ? input.url : String(input);
    const key = `${options?.method} ${address} ${typeof options?.body === "string" && options.body}`;
    const last = answered.get(key);
    const isAtOnce = last?.at === now() && yielded.at !== now() && !activity.timer;
    const rounds = isAtOnce && last.renders < activity.renders ? last.rounds + 1 : 0;
    if (rounds === REQUEST_ROUNDS) report("endless-request", true, { stack: new Error() }, address);
    // The time that the answer takes is no timer of the effect's.
    const answer = during({ effect: undefined }, () => fetch(input, options));
    return answer.finally(() => answered.set(key, { at: now(), renders: activity.renders, rounds }));
  };
}
