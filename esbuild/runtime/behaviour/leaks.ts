// Listeners and timers that pile up. That hurts once two copies make one update twice.
import { MODULE_FILE } from "../workspace";
import { type Cell, type EffectRun, activity } from "./hooks";
import { report, suspect } from "./report";
import { type Timer, isAlive, rehearsal, repeats } from "./timers";
import { type Step, stepFor, trail } from "./trail";
import { accumulates } from "./values";

interface Listener {
  target: EventTarget;
  type: string;
  handler: unknown;
  signal?: AbortSignal;
  owner?: EffectRun;
  stack: Error;
}

const MOST_LISTENERS = 300;
const COPIES_IN_A_PILE = 3;
/** Quicker timers may be animations, which overlap and end by themselves. */
const SLOWEST_ANIMATION_MS = 400;
const LONGEST_ANIMATION_TICKS = 110;
const LONG_WAIT: Step = { pace: { ms: 60_000, ticks: 120, timeouts: 300, frameGrowth: 20 } };

let listeners: Listener[] = [];
let leftRunning: Timer[] = [];
/** By type of event: the steps after which listeners had piled up, and an event that one of them acted on. */
const piles = new Map<string, { stack?: Error; steps?: Step[]; event?: Step }>();
const lastUpdates = new WeakMap<Cell, { event?: Event; timers: Timer[]; source?: string }>();

export function forgetLeaks(): void {
  [listeners, leftRunning] = [[], []];
  piles.clear();
}

const isLeftOver = ({ owner }: Listener | Timer) => !owner || owner.isOver;
const copiesOf = ({ target, type, handler }: Listener) =>
  listeners.filter(
    (each) =>
      each.target === target && each.type === type && !each.signal?.aborted && String(each.handler) === String(handler),
  );

export function watchListeners(): void {
  const { addEventListener, removeEventListener } = EventTarget.prototype;
  const without = (target: unknown, type: string, handler: unknown) =>
    listeners.filter((each) => each.target !== target || each.type !== type || each.handler !== handler);
  EventTarget.prototype.addEventListener = function (type, handler, options: any) {
    const target = this ?? window;
    addEventListener.call(target, type, handler, options);
    if (!(activity.effect || target === window || target === document)) return;
    if (options?.once || rehearsal.starts || listeners.length > MOST_LISTENERS) return;
    const stack = new Error();
    if (!activity.effect && !stack.stack!.split("\n", 4).join().match(MODULE_FILE)) return;
    const listener = { target, type, handler, signal: options?.signal, owner: activity.effect, stack };
    listeners = [...without(target, type, handler), listener];
    const leftOver = copiesOf(listener).filter((each) => each !== listener && isLeftOver(each));
    if (leftOver.length >= COPIES_IN_A_PILE - 1 && listener.owner) report("listener-leak", false, listener, type);
    if (leftOver.length && !piles.get(type)?.stack) Object.assign(pileOf(type), { stack });
  };
  EventTarget.prototype.removeEventListener = function (type, handler, options) {
    removeEventListener.call(this ?? window, type, handler, options);
    if (listeners.length) listeners = without(this ?? window, type, handler);
  };
}

const pileOf = (type: string) => piles.get(type) ?? piles.set(type, {}).get(type)!;

/** Exploring may never send the event while the pile is there, so an experiment brings the two together. */
export function suspectPiles(): void {
  for (const [type, pile] of piles) {
    if (pile.stack) pile.steps ??= [...trail];
    if (pile.steps && pile.event) suspect("replay", pile, { steps: pile.steps, more: [pile.event], key: type });
    if (pile.steps && pile.event) piles.delete(type);
  }
}

export function noteEffectOver({ timer }: EffectRun): void {
  if (!timer?.isInterval || !isAlive(timer)) return;
  leftRunning = [...leftRunning.filter(isAlive), timer].slice(-MOST_LISTENERS);
  const copies = leftRunning.filter((each) => each.ticks && String(each.handler) === String(timer.handler));
  if (copies.length >= COPIES_IN_A_PILE - 1) report("timer-leak", false, timer);
}

/** Told of an update that is computed from the state. Gives what wants to know its result. */
export function noteUpdate(cell: Cell, updater: unknown): ((before: unknown, after: unknown) => void) | undefined {
  const { timer } = activity;
  const { event } = window;
  const heard = listeners.filter((each) => each.target === event?.currentTarget && each.type === event.type);
  if (!timer && !heard.length) return;
  const [source, step] = [String(updater), event && stepFor(event)];
  const doubled = heard.find((each) => isLeftOver(each) && copiesOf(each).length > 1);
  return (before, after) => {
    if (!accumulates(before, after)) return;
    const known = lastUpdates.get(cell);
    const last = known?.source === source ? known : undefined;
    const timers = timer ? [timer, ...(last?.timers ?? []).filter((each) => each !== timer && isAlive(each))] : [];
    lastUpdates.set(cell, { event, source, timers: timers.slice(0, 5) });
    if (timer) return compare(timer, timers[1]);
    pileOf(event!.type).event ??= step;
    if (doubled && last?.event === event) report("listener-leak", true, doubled, event!.type);
  };
}

function compare(timer: Timer, other?: Timer): void {
  if (!other || ![timer, other].every((each) => repeats(each) && isAlive(each) && each.stack)) return;
  if (String(timer.handler) !== String(other.handler) || ![timer, other].some(isLeftOver)) return;
  const isLasting =
    Math.min(timer.ticks, other.ticks) > (timer.delay > SLOWEST_ANIMATION_MS ? 1 : LONGEST_ANIMATION_TICKS);
  if (isLasting) report("timer-leak", true, timer);
  else if (timer.delay <= SLOWEST_ANIMATION_MS) suspect("replay", timer, { more: [LONG_WAIT] });
}
