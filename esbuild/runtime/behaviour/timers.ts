// Notes who started each timer, and which one is running.
import { frameCallbacks, now, timers } from "../clock";
import { type EffectRun, activity, during } from "./hooks";
import { noteStart } from "./stale";

/** An interval, a timeout, or timeouts or frames of which each starts the next. */
export interface Timer {
  id: number;
  handler: Function;
  delay: number;
  isInterval: boolean;
  owner?: EffectRun;
  stack?: Error;
  ticks: number;
  firedAt?: number;
  isCancelled?: boolean;
}

/** While `starts` is there, it collects the handlers of new timers, and no timer is started or stopped. */
export const rehearsal = { starts: undefined as Function[] | undefined };
/** When a timeout of no delay last fired. */
export const yielded = { at: -1 };

export const isAlive = (timer: Timer) => timers.has(timer.id) || frameCallbacks.has(timer.id);
export const repeats = (timer: Timer) => timer.isInterval || timer.ticks > 1;

export function watchTimers(): void {
  const page = window as any;
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
    const start = page[name];
    page[name] = (handler: unknown, delay?: number, ...rest: unknown[]) => {
      if (typeof handler !== "function") return start(handler, delay);
      if (rehearsal.starts) return -rehearsal.starts.push(handler);
      const timer = timerFor(handler, Number(delay) || 0, name === "setInterval");
      function fire(...given: unknown[]): void {
        timer.ticks++;
        timer.firedAt = now();
        if (name === "setTimeout" && !timer.delay) yielded.at = now();
        during({ timer }, () => (handler as Function)(...given));
      }
      return (timer.id = start(fire, delay, ...rest));
    };
  }
  for (const name of ["clearTimeout", "clearInterval", "cancelAnimationFrame"]) {
    const stop = page[name];
    page[name] = (id: number) => {
      const timer = activity.effect?.timer;
      if (timer && timer.id === id) timer.isCancelled = true;
      if (!rehearsal.starts) stop(id);
    };
  }
}

function timerFor(handler: Function, delay: number, isInterval: boolean): Timer {
  const { timer: running, effect: owner } = activity;
  if (running && !running.isInterval && !isInterval && String(running.handler) === String(handler))
    return Object.assign(running, { handler });
  const timer = {
    id: 0,
    handler,
    delay,
    isInterval,
    owner,
    ticks: 0,
    stack: owner || isInterval ? new Error() : undefined,
  };
  if (owner) noteStart((owner.timer = timer));
  return timer;
}
