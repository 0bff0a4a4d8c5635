// React's hooks as the workspace's own code gets them: they do the same, and tell the detectors.
import { now } from "../clock";
import { fibersIn } from "../scenario/contexts";
import { noteEffect } from "./endless";
import { noteEffectOver, noteUpdate } from "./leaks";
import { noteFirstState } from "./mutation";
import { noteSet } from "./stale";
import { watchPurity } from "./strict";
import type { Timer } from "./timers";
import { isPrimitive } from "./values";

type Update = (state: unknown) => unknown;

/** One `useState`, `useReducer` or `useRef` of one component in the page. */
export interface Cell {
  state: any;
  isRef: boolean;
  renderedAt: number;
  /** The values of `activity.turn` when it was last rendered, and last set. */
  renderedIn: number;
  setIn: number;
  isSetByUser: boolean;
  /** Where it was last set to the object that it had already. */
  setInVain?: Error;
  /** Renders it with this state, unknown to the detectors. */
  force(state: unknown): void;
  set(value: unknown): void;
  reducer?: (state: unknown, action: unknown) => unknown;
}

/** One run of an effect, which lasts until it is cleaned up. */
export interface EffectRun {
  /** `latest` is the function of the component's last render. */
  effect: { latest: Function; last?: EffectRun };
  body: Function;
  deps: unknown;
  isOver: boolean;
  timer?: Timer;
  /** How often in a row it has led to itself. */
  rounds: number;
  text?: string | null;
}

/** What is going on at this moment. */
export const activity = {
  effect: undefined as EffectRun | undefined,
  timer: undefined as Timer | undefined,
  /** Counts the looks at the page. */
  turn: 0,
  renders: 0,
  hasEffectWithoutCleanup: false,
  /** While this is there, it is given the updates, and React is not. */
  intercept: undefined as ((cell: Cell, update: Update) => void) | undefined,
};

const DELIBERATE = new Set(["click", "dblclick", "input", "change", "keydown", "submit"]);
export const isUserEvent = () => DELIBERATE.has(window.event?.type ?? "");

const cells = new WeakMap<Function, Cell>();

export function cellsOf(fiber: any): Cell[] {
  const found: Cell[] = [];
  if (typeof fiber.type === "string") return found;
  for (let hook = fiber.memoizedState; hook?.next !== undefined; hook = hook.next) {
    const cell = cells.get(hook.queue?.dispatch);
    if (cell) found.push(cell);
  }
  return found;
}

export const cellsIn = (fiber: any) => [...fibersIn(fiber)].flatMap(cellsOf);

function rendered(dispatch: Function, state: unknown, isRef = false): Cell {
  let cell = cells.get(dispatch);
  if (!cell) {
    const force = (forced: unknown) => dispatch(() => (isRef ? {} : forced));
    const set = (value: unknown) => update(cell!, dispatch, value);
    cell = { state, isRef, renderedAt: 0, renderedIn: 0, setIn: -1, isSetByUser: false, force, set };
    cells.set(dispatch, cell);
    if (!isRef) noteFirstState(state);
  }
  activity.renders++;
  return Object.assign(cell, { state, renderedAt: now(), renderedIn: activity.turn });
}

function update(cell: Cell, dispatch: Function, value: any): void {
  const isComputed = Boolean(cell.reducer) || typeof value === "function";
  const compute: Update = (state) => (cell.reducer ? cell.reducer(state, value) : isComputed ? value(state) : value);
  if (activity.intercept) return activity.intercept(cell, compute);
  cell.setIn = activity.turn;
  cell.isSetByUser = isUserEvent();
  noteSet(cell, isComputed ? undefined : value);
  const pure = watchPurity(cell.reducer ?? value, isComputed, compute);
  if (!isComputed) {
    if (value === cell.state && !isPrimitive(value)) cell.setInVain = new Error();
    return dispatch(value);
  }
  let onResult = noteUpdate(cell, cell.reducer ? value?.type : value);
  dispatch((before: unknown) => {
    const after = pure(before);
    // React may compute an update more than once.
    onResult?.(before, after);
    onResult = undefined;
    return after;
  });
}

const apply = (state: unknown, change: Update) => change(state);

export function watchedHooks(react: any) {
  const watchingEffect = (schedule: Function) => (body: any, deps: unknown) => {
    const effect = (react.useRef(null).current ??= {});
    effect.latest = body;
    schedule(
      typeof body === "function" ? () => runEffect({ effect, body, deps, isOver: false, rounds: 0 }) : body,
      deps,
    );
  };
  return {
    useState(initial: unknown) {
      const [state, dispatch] = react.useState(initial);
      return [state, rendered(dispatch, state).set];
    },
    useReducer(reducer: Cell["reducer"], ...initial: unknown[]) {
      const [state, dispatch] = react.useReducer(apply, ...initial);
      return [state, Object.assign(rendered(dispatch, state), { reducer }).set];
    },
    useRef(initial: unknown) {
      const ref = react.useRef(initial);
      rendered(react.useReducer(apply, null)[1], ref, true);
      return ref;
    },
    useEffect: watchingEffect(react.useEffect),
    useLayoutEffect: watchingEffect(react.useLayoutEffect),
  };
}

function runEffect(run: EffectRun): unknown {
  noteEffect(run);
  run.effect.last = run;
  const cleanup = during({ effect: run }, run.body);
  if (typeof cleanup !== "function") activity.hasEffectWithoutCleanup = true;
  // React has its own complaint about any other result.
  if (cleanup !== undefined && typeof cleanup !== "function") return cleanup;
  return () => {
    run.isOver = true;
    if (cleanup) during({ effect: run }, cleanup);
    noteEffectOver(run);
  };
}

export function during(what: Partial<typeof activity>, work: Function): any {
  const before = Object.fromEntries(Object.keys(what).map((name) => [name, (activity as any)[name]]));
  Object.assign(activity, what);
  try {
    return work();
  } finally {
    Object.assign(activity, before);
  }
}
