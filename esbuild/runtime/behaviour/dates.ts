// A day that is taken for a moment. `new Date("2026-07-01")` is 30 June west of Greenwich, and local midnight
// is the day before in `toISOString()` east of it.
import { run } from "../scenario/run";
import { framesOf, suspect } from "./report";

const MOST_STACKS = 40;
const DAY = /^\d{4}-\d\d(-\d\d)?$/;

let stacks = 0;
export const forgetDates = () => void (stacks = 0);

function note(experiment: "west" | "east"): void {
  const stack = stacks++ < MOST_STACKS ? new Error() : undefined;
  if (framesOf(stack).length) suspect(experiment, { stack });
}

/** In one run of the experiment a day is read and written as the code most likely meant it. */
const mends = () => run.scenario?.experiment?.mendsDates;

function read(given: unknown): unknown {
  if (typeof given !== "string" || !DAY.test(given)) return given;
  note("west");
  return mends() ? `${given}T00:00` : given;
}

export function watchDates(): void {
  const { parse } = Date;
  const { toISOString } = Date.prototype;
  const Real = Date;
  Date.parse = (text) => parse(read(text) as string);
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (real, given, derived) =>
      Reflect.construct(real, given.length === 1 ? [read(given[0])] : given, derived),
  });
  Date.prototype.toISOString = function () {
    if (this.getHours() || this.getMinutes() || this.getSeconds() || Number.isNaN(+this)) return toISOString.call(this);
    note("east");
    return toISOString.call(mends() ? new Real(+this - this.getTimezoneOffset() * 60_000) : this);
  };
}
