// Hears what traced modules tell as they run. The other side is in toolchain/trace.
import { allowTransitions } from "./transitions";
import { isInput, noteComparison, noteConversion, noteLength, noteSearch } from "./wishes";

const PLACES_IN_A_MODULE = 2 ** 24;
const DEEPEST = 64;
const MOST_GAPS = 200;

/** For each block of the file under check: whether it has run since the last look. */
const ran: number[] = [];
/** How far each comparison of whole numbers was from changing its answer, and each index from the ends of its list. */
let gaps = new Map<number, number>();
let reaches = new Map<number, number>();
/** The types of event that the code listens for outside React, with how many listeners each has. */
const listeners = new Map<string, number>();
let modules = 0;
let switched: unknown;
/** The left sides of the comparisons under way, each with the text whose length it is. */
const lefts: unknown[] = [];

function compare(left: unknown, right: unknown, operator: string, place: number): void {
  if (isInput(left)) noteComparison(left, right, operator, place);
  else if (isInput(right)) noteComparison(right, left, operator, place);
  if (Number.isSafeInteger(left) && Number.isSafeInteger(right) && gaps.size < MOST_GAPS)
    gaps.set(place, (right as number) - (left as number));
}

function saw(value: any, kind: string, place: number, other: any): void {
  switch (kind) {
    case "left":
      // A right side that throws leaves its left behind.
      if (lefts.length > DEEPEST) lefts.length = 0;
      return void lefts.push(value, other);
    case "switch":
      return void (switched = value);
    case "case":
      return compare(switched, value, "==", place);
    case "at":
      if (!Number.isSafeInteger(value) || !Array.isArray(other)) return noteSearch(value, other, place);
      return void (reaches.size < MOST_GAPS && reaches.set(place, other.length - value).set(-place, value + 1));
    case "in":
      return noteSearch(value, other, place);
    case "number":
    case "date":
    case "url":
      return noteConversion(value, kind);
    case "frame":
      return void listeners.set("frame", 1);
    case "listen":
      if (value === "transitionend") allowTransitions();
      return void listeners.set(value, (listeners.get(value) ?? 0) + 1);
    case "unlisten":
      return void listeners.set(value, Math.max((listeners.get(value) ?? 0) - 1, 0));
    default: {
      const [owner, left] = [lefts.pop(), lefts.pop()];
      if (typeof owner === "string") noteLength(owner, value, kind);
      else compare(left, value, kind, place);
    }
  }
}

export function hearModules(): void {
  function gridweaveTrace() {
    const first = ++modules * PLACES_IN_A_MODULE;
    const $saw = (value: unknown, kind: string, place: number, other: unknown) => (
      saw(value, kind, first + place, other),
      value
    );
    return { $ran: ran, $saw };
  }
  Object.defineProperty(window, "gridweaveTrace", { value: gridweaveTrace });
}

export const forgetListeners = () => listeners.clear();

export function takeValues() {
  const taken = {
    ran: Object.keys(ran).map(Number),
    gaps: [...gaps],
    reaches: [...reaches],
    listeners: [
      ...[...listeners]
        .filter(([type, count]) => count && typeof type === "string")
        .map(([type]) => type.toWellFormed()),
      ...["keydown", "keyup", "scroll"].filter((type) => [window, document].some((each: any) => each[`on${type}`])),
    ],
  };
  ran.length = 0;
  [gaps, reaches] = [new Map(), new Map()];
  return taken;
}
