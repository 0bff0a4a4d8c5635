// A virtual clock. Time moves only when the check moves it, so a busy machine sees what an idle one does.
import { replace } from "./stubs";

const EPOCH = Date.UTC(2026, 5, 17, 10, 30);
// Code that waits by reading the clock in a loop would never end, so past this many reads the clock creeps.
const READS_BEFORE_CREEP = 200_000;
const CREEP_MS = 0.05;

export interface Timer {
  id: number;
  due: number;
  delay: number;
  repeats: boolean;
  run(): void;
}

export const realSetTimeout = window.setTimeout.bind(window);
export const realNow = performance.now.bind(performance);
export const timers = new Map<number, Timer>();
export const frameCallbacks = new Map<number, FrameRequestCallback>();
/** React's scheduler queues its work here, since it prefers `setImmediate` where there is one. */
export const immediates: (() => void)[] = [];

let time = 0;
let reads = 0;
let lastId = 0;

/** Told whenever the code asks for the date. */
export const dateReader = { tell: undefined as (() => void) | undefined };

export const now = () => time;

export function moveTo(moment: number): void {
  time = Math.max(time, moment);
  reads = 0;
}

/** How often the clock has been read since it last moved. */
export const clockReads = () => reads;

/** Sets the clock back while `work` runs. No timer may fire meanwhile. */
export async function atTime<T>(moment: number, work: () => Promise<T>): Promise<T> {
  const present = time;
  time = moment;
  try {
    return await work();
  } finally {
    time = present;
  }
}

function read(): number {
  if (++reads > READS_BEFORE_CREEP) time += CREEP_MS;
  return time;
}

const schedule =
  (repeats: boolean) =>
  (handler: unknown, wanted?: number, ...given: unknown[]) => {
    const id = ++lastId;
    const delay = Math.max(Number(wanted) | 0, repeats ? 4 : 0);
    if (typeof handler === "function")
      timers.set(id, { id, due: time + delay, delay, repeats, run: () => handler(...given) });
    return id;
  };

export function installClock(): void {
  const cancel = (id: number) => void timers.delete(Number(id));
  const idle = { didTimeout: false, timeRemaining: () => 50 };
  Object.assign(window, {
    setTimeout: schedule(false),
    setInterval: schedule(true),
    clearTimeout: cancel,
    clearInterval: cancel,
    requestIdleCallback: (callback: IdleRequestCallback) => setTimeout(callback, 1, idle),
    cancelIdleCallback: cancel,
    requestAnimationFrame: (callback: FrameRequestCallback) => (frameCallbacks.set(++lastId, callback), lastId),
    cancelAnimationFrame: (id: number) => void frameCallbacks.delete(id),
  });
  replace(AbortSignal, "timeout", (delay: number) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), delay);
    return controller.signal;
  });
  replace(performance, "now", read);
  replace(performance, "timeOrigin", EPOCH);
  Object.defineProperty(Event.prototype, "timeStamp", { get: now });
  installDate();
}

/** Runs `load` with a `setImmediate` in place. The component's code must not find one, as no browser has it. */
export function withImmediates(load: () => void): void {
  replace(window, "setImmediate", (task: () => void) => immediates.push(task));
  load();
  Reflect.deleteProperty(window, "setImmediate");
}

function installDate(): void {
  const today = () => (dateReader.tell?.(), EPOCH + Math.floor(read()));
  Date.now = today;
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (real, given, derived) => Reflect.construct(real, given.length ? given : [today()], derived),
    apply: (real) => new real(today()).toString(),
  });
  const { get } = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format")!;
  Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
    get() {
      const format = get!.call(this);
      return (date: unknown = today()) => format(date);
    },
  });
}
