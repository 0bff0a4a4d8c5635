// State that was changed in place. It hurts if the page would be another, had the state been replaced.
import { atTime, frameCallbacks, timers } from "../clock";
import { randomness } from "../random";
import { flush } from "../settle";
import { placeOf } from "../sites";
import { type Cell, activity } from "./hooks";
import { report } from "./report";
import { type Contents, changedSince, contentsOf, isPrimitive, replacing } from "./values";

const MOST_TRIES = 8;
const MOST_FIRST_OBJECTS = 200;
const SHOWN = ["class", "style", "hidden", "disabled", "aria-checked", "aria-pressed", "aria-selected", "src"];

let contents: Contents = new Map();
let refs = new Map<Cell, unknown>();
let tries = 0;

export function forgetState(): void {
  [contents, refs, tries] = [new Map(), new Map(), 0];
}

export function noteFirstState(state: unknown): void {
  if (isPrimitive(state) || activity.turn) return;
  for (const [object, content] of contentsOf([state], MOST_FIRST_OBJECTS))
    if (!contents.has(object)) contents.set(object, content);
}

/** `used` is the control that was used since the last time. */
export async function checkState(cells: Cell[], used: Element | undefined): Promise<void> {
  const states = cells.filter((each) => !each.isRef);
  // What a running timer has changed, it may show at its next tick.
  const isAtRest = !frameCallbacks.size && ![...timers.values()].some((each) => each.repeats);
  const changed = changedSince(contents);
  const copy = replacing(changed);
  const mutated = changed.size ? states.filter((each) => !Object.is(copy(each.state), each.state)) : [];
  const stack = mutated.find((each) => each.setInVain)?.setInVain;
  const unshown = [...refs.keys()].filter(
    (each) => !Object.is(each.state.current, refs.get(each)) && each.renderedIn < activity.turn,
  );
  const place = stack ? { stack } : { site: used && placeOf(used) };
  if (mutated.length && (stack || (used && isAtRest)) && tries++ < MOST_TRIES) {
    if (await isStateOutOfDate(mutated, changed, Boolean(stack))) report("state-mutated", true, place);
  } else if (unshown.length && used && isAtRest && tries++ < MOST_TRIES) {
    if (await isRefOutOfDate(unshown)) report("ref-not-shown", true, place);
  }
  for (const each of states) each.setInVain = undefined;
  contents = contentsOf(states.map((each) => each.state));
  const counters = cells.filter((each) => each.isRef && isPrimitive(each.state.current));
  refs = new Map(counters.map((each) => [each, each.state.current]));
}

function isStateOutOfDate(cells: Cell[], changed: Set<object>, wasSetInVain: boolean): Promise<boolean> {
  const states = cells.map((each) => each.state);
  function render(replaced: Set<object>): void {
    const copy = replacing(replaced);
    cells.forEach((each, at) => each.force(copy(states[at])));
  }
  const wasRendered = !wasSetInVain && cells.every((each) => each.renderedIn === activity.turn);
  return differs(cells, {
    // One more render may itself change the page, as by showing a previous value.
    usual: () => wasRendered && render(new Set(states)),
    other: () => render(changed),
    restore: () => render(new Set()),
    runsEffects: wasSetInVain,
  });
}

function isRefOutOfDate(cells: Cell[]): Promise<boolean> {
  const [old, present] = [cells.map((each) => refs.get(each)), cells.map((each) => each.state.current)];
  const render = (values: unknown[]) => () =>
    cells.forEach((each, at) => each.force(Object.assign(each.state, { current: values[at] })));
  return differs(cells, { usual: render(old), other: render(present), restore: render(present), runsEffects: false });
}

interface Renders {
  usual(): void;
  other(): void;
  restore(): void;
  /** Whether effects may set state meanwhile. */
  runsEffects: boolean;
}

/** Each is rendered twice, since a page that changes with every render proves nothing. */
async function differs(cells: Cell[], { usual, other, restore, runsEffects }: Renders): Promise<boolean> {
  const [seen, drawn] = [[] as string[], randomness()];
  activity.intercept = runsEffects ? undefined : () => {};
  await atTime(Math.max(...cells.map((each) => each.renderedAt)), async () => {
    for (const render of [usual, usual, other, other, restore]) {
      render();
      await flush();
      seen.push(appearance());
    }
  });
  activity.intercept = undefined;
  return seen[0] === seen[1] && seen[1] !== seen[2] && seen[2] === seen[3] && drawn === randomness();
}

function appearance(): string {
  const described = [...document.body.querySelectorAll(":not(svg *)")].map((each: any) => [
    SHOWN.map((name) => each.getAttribute(name)),
    each.checked,
    each.value,
  ]);
  return document.body.textContent + JSON.stringify(described);
}
