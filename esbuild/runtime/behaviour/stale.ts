// A timer that goes on with the values of the render in which it was started.
import { clockReads } from "../clock";
import { allFibers } from "../mount";
import { apart } from "../random";
import { flush } from "../settle";
import { type Cell, activity, cellsOf, during } from "./hooks";
import { report, suspect } from "./report";
import { type Timer, isAlive, rehearsal, repeats } from "./timers";
import { fingerprint } from "./values";

const TICKS_WHEN_STUCK = 3;
const LONGEST_STEP = 10;

/** For each timer and state: what it last set, and how often in a row. */
let lastSet = new WeakMap<Timer, Map<Cell, { print: string; count: number; from: unknown }>>();
const started = new Set<Timer>();
let changedByUser = new Set<Cell>();

export function forgetTimers(): void {
  started.clear();
  changedByUser = new Set();
  lastSet = new WeakMap();
}

export const noteStart = (timer: Timer) => void started.add(timer);

/** `value` is undefined for an update that is computed from the state. */
export function noteSet(cell: Cell, value: unknown): void {
  const { timer } = activity;
  if (cell.isSetByUser) changedByUser.add(cell);
  if (!timer?.stack || value === undefined) return;
  const known = lastSet.get(timer) ?? lastSet.set(timer, new Map()).get(timer)!;
  const [last, print] = [known.get(cell), fingerprint(value, 2)];
  if (last?.print !== print) return void known.set(cell, { print, count: 1, from: last ? value : cell.state });
  if (++last.count !== TICKS_WHEN_STUCK || fingerprint(last.from, 2) === print) return;
  if (timer.owner) return suspect("timers", timer);
  // A handler cannot be rehearsed. A number that took one step, and that comes from no clock or ref, is stuck.
  const step = typeof value === "number" ? Math.abs(value - Number(last.from)) : NaN;
  if (!value || clockReads() || !(step <= LONGEST_STEP || step === timer.delay)) return;
  const refs = allFibers().flatMap(cellsOf);
  if (value === timer.id || !refs.some((each) => each.isRef && each.state.current === value))
    report("stale-timer", true, timer);
}

const outdated = () =>
  [...started].filter((timer) => {
    if (!isAlive(timer) || timer.owner!.isOver) return !started.delete(timer);
    return repeats(timer) && timer.owner!.effect.latest !== timer.owner!.body;
  });

/** A timer that has outlasted a change by the user may have missed it. */
export function suspectTimers(): void {
  const timers = outdated();
  for (const fiber of timers.length && changedByUser.size ? allFibers() : []) {
    const changed = cellsOf(fiber).findIndex((each) => changedByUser.has(each));
    for (const timer of changed < 0 ? [] : timers.filter((each) => owns(fiber, each)))
      suspect("timers", timer, { key: String(changed) });
  }
  changedByUser.clear();
}

function owns(fiber: any, timer: Timer): boolean {
  for (let hook = fiber.memoizedState; hook; hook = hook.next)
    if (hook.memoizedState?.current === timer.owner!.effect) return true;
  return false;
}

/**
 * Starts each effect again, from the render that started it and from the latest, and compares one tick of each.
 * That may spoil the page, and so is for experiments only.
 */
export async function rehearseTimers(): Promise<void> {
  for (const timer of outdated()) {
    const { body, effect } = timer.owner!;
    const restarted = (start: Function) => rehearse((starts) => (start(), starts.findLast(isLike(timer))));
    const [real, old, fresh] = [rehearse(() => timer.handler), restarted(body), restarted(effect.latest)];
    const again = rehearse(() => timer.handler);
    // A timer that keeps its own count, or goes by the clock, does not do now what it did at first.
    if (!real || !old || !fresh || !again || differing(real, old) || differing(real, again)) continue;
    if (differing(real, fresh)) report("stale-timer", true, timer);
  }
  await flush();
}

const isLike = (timer: Timer) => (handler: Function) => String(handler) === String(timer.handler);

const differing = (a: Map<Cell, unknown>, b: Map<Cell, unknown>) =>
  [...a.keys(), ...b.keys()].find((cell) => {
    const [first, second] = [a, b].map((each) => fingerprint(each.has(cell) ? each.get(cell) : cell.state));
    return first !== second;
  });

/** The states after one tick of the handler that `find` gives. */
function rehearse(find: (starts: Function[]) => Function | undefined): Map<Cell, unknown> | undefined {
  const states = new Map<Cell, unknown>();
  const refs = allFibers().flatMap((fiber) => cellsOf(fiber).flatMap((each) => (each.isRef ? [each.state] : [])));
  const held = refs.map((each) => each.current);
  const intercept = (cell: Cell, update: Function) =>
    void states.set(cell, update(states.has(cell) ? states.get(cell) : cell.state));
  try {
    const handler = during({ intercept }, () => apart(() => find((rehearsal.starts = []))));
    states.clear();
    refs.forEach((each, at) => (each.current = held[at]));
    during({ intercept }, () => apart(() => handler(performance.now())));
    return states;
  } catch {
    return undefined;
  } finally {
    rehearsal.starts = undefined;
    refs.forEach((each, at) => (each.current = held[at]));
  }
}
