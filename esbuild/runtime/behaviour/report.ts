// What the detectors have to tell. The other side of these shapes is in gridweave/check/browser/behaviour.
import { run } from "../scenario/run";
import type { Frame } from "../sites";
import { MODULE_FILE } from "../workspace";
import { type Step, trail } from "./trail";

interface Place {
  /** An element, in the source. */
  site?: Frame | null;
  /** An error that was made there, for its stack. */
  stack?: Error;
}

type Experiment = "strict" | "west" | "east" | "rows" | "timers" | "replay";

const MOST_SUSPICIONS_OF_A_KIND = 3;

let symptoms: { code: string; [more: string]: unknown }[] = [];
let suspicions: { experiment: Experiment; trail?: Step[]; more: Step[] }[] = [];
const told = new Set<string>();
const counts = new Map<Experiment, number>();

export const framesOf = (stack?: Error, most = 5): Frame[] =>
  [...String(stack?.stack).matchAll(MODULE_FILE)].slice(0, most).map(([, ...place]) => place.map(Number) as Frame);

const located = ({ site = null, stack }: Place) => ({ site, frames: framesOf(stack) });
const isNew = (...what: unknown[]) => told.size < told.add(JSON.stringify(what)).size;

/** `isHarmful` means that a person was seen to be hurt. `details` go into the message. */
export function report(code: string, isHarmful: boolean, place: Place, ...details: string[]): void {
  const where = located(place);
  if (!isNew(code, isHarmful, where.site ?? where.frames[0])) return;
  const { madeUp, guessed } = run.observed;
  details = details.map((each) => each.slice(0, 80).toWellFormed());
  symptoms.push({ code, isHarmful, ...where, details, madeUp, guessed });
}

/** Asks for an experiment that repeats what has been done, or else `steps`, and then does `more`. */
export function suspect(experiment: Experiment, place: Place, { key = "", steps, more = [] }: Repeat = {}): void {
  const [where, count] = [located(place), counts.get(experiment) ?? 0];
  if (count >= MOST_SUSPICIONS_OF_A_KIND || !isNew(experiment, where.site ?? where.frames[0], key)) return;
  counts.set(experiment, count + 1);
  suspicions.push({ experiment, ...where, trail: steps, more });
}

interface Repeat {
  /** What tells this suspicion from others about the same place. */
  key?: string;
  steps?: Step[];
  more?: Step[];
}

export function takeReport() {
  const taken = {
    symptoms,
    suspicions: suspicions.map(({ more, ...each }) => ({ ...each, trail: [...(each.trail ?? trail), ...more] })),
  };
  [symptoms, suspicions] = [[], []];
  return taken;
}

export function forgetReport(): void {
  takeReport();
  told.clear();
  counts.clear();
}
