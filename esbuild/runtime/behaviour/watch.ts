// Finds faults that throw nothing. The detectors watch whatever is done to the page, and ask for an experiment
// where only another run can tell.
import type { Action } from "../actions";
import { allFibers } from "../mount";
import { crashed } from "../problems";
import { randomness, seedRandom } from "../random";
import { visibleText } from "../reading";
import { run } from "../scenario/run";
import type { Scenario } from "../scenario/types";
import { type ClockAdvance, advance } from "../settle";
import { forgetDates, watchDates } from "./dates";
import { forgetRequests, watchRequests } from "./endless";
import { activity, cellsOf } from "./hooks";
import { forgetLeaks, suspectPiles, watchListeners } from "./leaks";
import { checkState, forgetState } from "./mutation";
import { checkTexts } from "./odd";
import { forgetReport, takeReport } from "./report";
import { checkRows, forgetRows, markRow, watchLists } from "./rows";
import { forgetTimers, rehearseTimers, suspectTimers } from "./stale";
import { forgetUpdaters, suspectEffects } from "./strict";
import { watchTimers } from "./timers";
import { type Step, pathOf, recordKeys, repeat, trail } from "./trail";
import { checkChoice, checkFocusLater } from "./typing";

const A_MOMENT: ClockAdvance = { ms: 100, ticks: 1, timeouts: 10, frameGrowth: 8 };

let used: Element | undefined;

export function watchBehaviour(): void {
  for (const watch of [watchTimers, watchRequests, watchLists, watchDates, recordKeys, watchListeners]) watch();
}

export function forgetBehaviour({ experiment }: Scenario): void {
  checkFocusLater();
  for (const forget of [forgetDates, forgetRequests, forgetLeaks, forgetState, forgetRows, forgetTimers]) forget();
  forgetUpdaters();
  forgetReport();
  Object.assign(activity, { turn: 0, hasEffectWithoutCleanup: false });
  trail.length = 0;
  if (experiment) seedRandom(experiment.seed);
}

/** To be called when a control is about to be used. */
export function noteAction(element: Element, action: Action, value: string): void {
  trail.push({ path: pathOf(element), tag: element.localName, action, value });
  used = element;
  if (["click", "press", "choose"].includes(action)) checkChoice(element);
}

/** To be called when the page has had this time. */
export async function checkBehaviour(pace: ClockAdvance): Promise<void> {
  const last = trail.at(-1);
  trail.push({ pace });
  if (!crashed()) {
    const fibers = allFibers();
    checkFocusLater();
    checkRows(fibers);
    const cause = used ?? (last && "key" in last ? (document.activeElement ?? undefined) : undefined);
    for (const suspectSome of [suspectPiles, suspectTimers, suspectEffects]) suspectSome();
    if (!run.scenario.experiment) await checkState(fibers.flatMap(cellsOf), cause);
  }
  used = undefined;
  activity.turn++;
}

export const behaviourReport = (text: string) => (checkTexts(text), takeReport());

/** Repeats steps on a fresh mount, and gives the page's text after each wait. */
export async function replay(steps: Step[], showLife: () => void) {
  const { attempt, rehearses } = run.scenario.experiment!;
  const texts: string[] = [];
  let isWhole = true;
  for (const step of [...steps, { pace: A_MOMENT }]) {
    if ("mark" in step) isWhole = await markRow(step.mark, attempt);
    else isWhole = await repeat(step);
    if (!isWhole || crashed()) break;
    if (!("pace" in step || "mark" in step)) continue;
    const pace = "pace" in step ? step.pace : A_MOMENT;
    await advance(pace, showLife);
    await checkBehaviour(pace);
    if (!crashed()) texts.push(visibleText());
  }
  if (rehearses && isWhole && !crashed()) await rehearseTimers();
  return { texts, randomness: randomness(), symptoms: takeReport().symptoms };
}
