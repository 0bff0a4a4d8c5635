// Lets the page do all that it would do in a stretch of time, without waiting for that time to pass.
import { type Timer, immediates, moveTo, now, realNow, realSetTimeout, timers } from "./clock";
import { frameWanted, holdAnimations, runFrame } from "./frames";
import { attempt, crashed, noteEndlessUpdates } from "./problems";
import { forgetUpdates } from "./sites";

const FRAME_MS = 16;
const TASKS_WITHOUT_REST = 1500;
const REAL_WORK_MS = 5000;
const SIGN_OF_LIFE_MS = 500;

export interface ClockAdvance {
  ms: number;
  /** How often one interval may fire. It misses the rest, as it would in a background tab. */
  ticks: number;
  /** How many timeouts may fire. Those that set each other are an interval too, but one that cannot be skipped. */
  timeouts: number;
  /** Each frame comes this many times later than the one before, since a frame of a chart costs a whole render. */
  frameGrowth: number;
}

const { port1, port2 } = new MessageChannel();
const waiting: (() => void)[] = [];
port1.onmessage = () => waiting.shift()!();

/** Resolves in a new task, by which time all promises have run. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    port2.postMessage(null);
  });
}

let realWork: Promise<unknown>[] = [];

/** Holds the clock until the browser has done something that takes real time, such as decoding an image. */
export function waitFor(work: Promise<unknown>): void {
  realWork.push(work);
}

/** Runs everything that is ready to run now. */
export async function flush(): Promise<void> {
  forgetUpdates();
  for (let tasks = 0; ; tasks++) {
    await nextTask();
    if (tasks > TASKS_WITHOUT_REST) return immediates.length ? noteEndlessUpdates() : undefined;
    if (immediates.length) attempt(immediates.shift()!);
    else if (realWork.length) await finishRealWork();
    else return;
  }
}

async function finishRealWork(): Promise<void> {
  const work = Promise.allSettled(realWork);
  realWork = [];
  await Promise.race([work, new Promise((resolve) => realSetTimeout(resolve, REAL_WORK_MS))]);
}

/** `onProgress` tells a long run of timers that each end from one that never does. */
export async function advance(
  { ms, ticks, timeouts, frameGrowth }: ClockAdvance,
  onProgress: () => void,
): Promise<void> {
  const end = now() + ms;
  const fired = new Map<Timer, number>();
  let [lastFrame, gap] = [now(), FRAME_MS];
  // Observers see a new layout only in a frame, so one follows whatever ran.
  let stale = true;
  let lastSign = realNow();
  await flush();
  for (let timedOut = 0; !crashed(); await flush()) {
    if (realNow() - lastSign > SIGN_OF_LIFE_MS) {
      lastSign = realNow();
      onProgress();
    }
    holdAnimations();
    const timer = firstDue(end);
    const frameDue =
      lastFrame < end && (stale || frameWanted()) ? Math.min(Math.max(lastFrame + gap, now()), end) : Infinity;
    if (timer && timer.due <= frameDue) {
      if (!timer.repeats && ++timedOut > timeouts) return;
      const count = (fired.get(timer) ?? 0) + 1;
      fired.set(timer, count);
      moveTo(timer.due);
      if (timer.repeats) timer.due = (count < ticks ? now() : end) + timer.delay;
      else timers.delete(timer.id);
      // What a long wait brings on the page gets its first frames soon.
      if (!timer.repeats && timer.delay >= 200) [lastFrame, gap] = [now() - 1, FRAME_MS];
      attempt(timer.run);
      stale = true;
    } else if (frameDue < Infinity) {
      moveTo((lastFrame = frameDue));
      gap *= frameGrowth;
      stale = false;
      runFrame();
    } else break;
  }
  moveTo(end);
  // The browser tells of a rejection that nobody handled in a task of its own.
  await nextTask();
}

function firstDue(by: number): Timer | undefined {
  let first: Timer | undefined;
  for (const timer of timers.values()) if (timer.due <= by && (!first || timer.due < first.due)) first = timer;
  return first;
}
