// Makes up a value of a shape.
import { load } from "../modules";
import { guess, inert, lazily, picture } from "./guesses";
import { run } from "./run";
import { textFor } from "./texts";
import type { Form, Shape } from "./types";
import { goesOnWith, usageOf } from "./usage";

export interface Making {
  name: string;
  form: Form;
  /** Its place in a list, by which items differ. */
  index: number;
  /** The shapes that it is inside. */
  within: number[];
  /** Told the forms in which the value would differ, and how many members its unions have. */
  onChoice?(form: Form | null, members?: number): void;
  /** It is an answer, whose own list is empty only in the empty form, and whose wrapping is always there. */
  isAnswer?: boolean;
}

const UNKNOWN: Shape = { kind: "unknown" };
const ITEMS = 3;
const MOST_ITEMS = 8;
const DEEPEST_LIST = 7;

export const shapeOf = (id: number | undefined): Shape => run.workspace.shapes[id!] ?? UNKNOWN;
const isAbsent = (id: number) => ["null", "undefined"].includes(shapeOf(id).kind);

/** The members of a union that are values, or the shape itself. */
export function presentIn(id: number): number[] {
  const { kind, of } = shapeOf(id);
  return (kind === "union" ? of! : [id]).filter((each) => !isAbsent(each));
}

export const isBoolean = (id: number) =>
  presentIn(id).length > 0 &&
  presentIn(id).every((each) => shapeOf(each).kind === "boolean" || typeof shapeOf(each).value === "boolean");

const isError = (id: number) =>
  presentIn(id).length > 0 && presentIn(id).every((each) => shapeOf(each).kind === "error");

/** Of `{data, error: null} | {data: null, error}`, the second. */
const tellsOfAnError = (id: number) =>
  Object.values(shapeOf(id).props ?? {}).some(([each]) => shapeOf(each).kind === "error");

export function make(id: number, making: Making): any {
  const { name, form, index, within } = making;
  const shape = shapeOf(id);
  const inner = (each: number, more: Partial<Making> = {}) =>
    make(each, { ...making, within: [...within, id], ...more });
  switch (shape.kind) {
    case "literal":
      return shape.value;
    case "null":
      return null;
    case "undefined":
      return undefined;
    case "string":
      if (!making.isAnswer) making.onChoice?.("empty");
      if (usageOf(name).literals.length) making.onChoice?.("null");
      return textFor(name, index, form === "empty" && making.isAnswer ? "full" : form);
    case "number":
      return form === "empty" ? 0 : index + 2;
    case "bigint":
      return BigInt(index + 2);
    case "boolean":
      return goesOnWith(name) ?? index % 2 === 0;
    case "node":
    case "element":
      return load("react").createElement(
        "span",
        { key: index },
        textFor(name === "children" ? "content" : name, index),
      );
    case "component":
      return picture;
    case "style":
      return {};
    case "error":
      return new Error("Something went wrong");
    case "native":
      return native(shape, making, inner);
    case "promise": {
      const value = inner(shape.item!);
      // With these, React's `use` need not wait.
      return Object.assign(Promise.resolve(value), { status: "fulfilled", value });
    }
    case "function": {
      let result: { value: unknown } | undefined;
      const returned = () =>
        shapeOf(shape.returns).kind === "unknown"
          ? undefined
          : inner(shape.returns!, { form: "full", onChoice: undefined });
      return () => (run.onEffect(), (result ??= { value: returned() }).value);
    }
    case "machine":
      run.observed.guessed = true;
      return inert();
    case "tuple":
      return shape.of!.map((each, at) => inner(each, { index: index + at }));
    case "array":
      return list(shape.item!, making, inner);
    case "union":
      return member(id, making);
    case "object":
      return object(id, making, inner);
    default:
      return name ? guess(name, form, index) : lazily({}, "", form, index, 1);
  }
}

type Inner = (id: number, more?: Partial<Making>) => unknown;

const isInAList = ({ within }: Making) => within.some((each) => shapeOf(each).kind === "array");

function list(item: number, making: Making, inner: Inner): unknown[] {
  const { form, within, index } = making;
  const isNested = isInAList(making);
  making.onChoice?.(isNested ? "null" : "empty");
  const isEmpty = form === "empty" || (form === "null" && isNested);
  if (isEmpty || within.includes(item) || within.length > DEEPEST_LIST) return [];
  // Enough items for each member of a union to occur.
  const unions = [item, ...Object.values(shapeOf(item).props ?? {}).map(([each]) => each)];
  const length = isNested ? 2 : Math.min(MOST_ITEMS, Math.max(ITEMS, ...unions.map((each) => presentIn(each).length)));
  const name = shapeOf(item).kind === "unknown" ? (usageOf(making.name).item ?? "") : making.name.replace(/s$/, "");
  return Array.from({ length }, (_, at) => inner(item, { index: isNested ? index * 2 + at : at, name }));
}

/**
 * Whether a value that may be missing is. A missing object hides the values in it, and one missing value may hide
 * another behind its condition, so the sparse form keeps objects, and the items of a list lack different things.
 */
function isMissing(id: number, { name, form, index, within, isAnswer, onChoice }: Making): boolean {
  const holds = presentIn(id).some((each) => ["object", "array"].includes(shapeOf(each).kind));
  // What an answer is wrapped in is missing only when nothing was found.
  if (isAnswer && holds && within.length < 2 && (!within.length || name === "data"))
    return form === "empty" && shapeOf(presentIn(id)[0]).kind === "object";
  onChoice?.("null");
  if (holds) onChoice?.("sparse");
  if (form === "sparse" || (form === "null" && index % 3 === 1)) return !holds;
  return form === "null" && (index % 3 === 0 || name.length % 2 === 0);
}

function member(id: number, making: Making): unknown {
  const { name, form, index, within } = making;
  const absent = shapeOf(id).of!.filter(isAbsent);
  const present = presentIn(id).filter((each) => !within.includes(each));
  const hasNull = absent.some((each) => shapeOf(each).kind === "null");
  const isInTheWay = within.length && goesOnWith(name) === false && shapeOf(present[0]).kind === "string";
  // An optional prop is left out in a form of its own.
  const mayBeMissing = hasNull || (absent.length && (within.length || making.isAnswer));
  if (!present.length || (absent.length && (isError(id) || isInTheWay)) || (mayBeMissing && isMissing(id, making)))
    return hasNull ? null : undefined;
  if (isBoolean(id) && present.length > 1) return goesOnWith(name) ?? index % 2 === 0;
  const sound = present.filter((each) => !tellsOfAnError(each) && shapeOf(each).kind !== "function");
  const choices = sound.length ? sound : present;
  // JSON may be any of these, and only its use tells which.
  if (choices.length > 3 && choices.some((each) => shapeOf(each).index !== undefined)) return guess(name, form, index);
  const varies = choices.every((each) => ["literal", "object"].includes(shapeOf(each).kind));
  if (varies && !isInAList(making)) making.onChoice?.(null, choices.length);
  const chosen = varies
    ? choices[(index + run.scenario.pick) % choices.length]
    : (choices.find((each) => shapeOf(each).kind === "string") ?? choices[0]);
  return make(chosen, making);
}

function object(id: number, making: Making, inner: Inner): object | undefined {
  const { props = {}, index: rest } = shapeOf(id);
  if (making.within.filter((each) => each === id).length > 1) return undefined;
  if (Object.keys(props).join() === "current") return { current: null };
  const made: Record<string, unknown> = {};
  for (const [name, [each, isOptional]] of Object.entries(props)) {
    const value = inner(each, { name });
    if (value !== undefined || !isOptional) made[name] = value;
  }
  if (rest === undefined)
    return Object.keys(props).length ? made : lazily({}, making.name, making.form, making.index, 1);
  if (shapeOf(rest).kind === "unknown") return lazily(made, making.name, making.form, making.index, 1);
  if (making.form !== "empty") for (const at of [0, 1]) made[at + 1] ??= inner(rest, { index: at });
  // A record is read by keys that cannot be known beforehand.
  const read = (own: any, key: string | symbol) =>
    key in own || typeof key === "symbol" || /^(then|toJSON|\$.*|_.*)$/.test(key) ? own[key] : own[1];
  return new Proxy(made, { get: read });
}

function native({ name, of = [] }: Shape, { form, index, isAnswer, onChoice }: Making, inner: Inner): unknown {
  const places = form === "empty" ? [] : [0, 1];
  switch (name) {
    case "Date":
      // JSON has no dates, so one that is typed as such may well arrive as text.
      if (isAnswer) onChoice?.("null");
      if (isAnswer && form === "null" && !run.workspace.modules[0].isServed) return textFor("date", index);
      return new Date(2026, 5, 20 - 4 * index, 9, 30);
    case "Set":
    case "ReadonlySet":
      return new Set(places.map((at) => inner(of[0], { index: at })));
    case "Map":
    case "ReadonlyMap":
      return new Map(places.map((at) => [inner(of[0], { index: at }), inner(of[1], { index: at })]));
    case "File":
    case "Blob":
      return new File(["Sample"], `sample-${index + 1}.txt`, { type: "text/plain" });
    case "URL":
      return new URL("https://example.com/");
    case "Function":
      return () => void run.onEffect();
  }
  if (name!.endsWith("Element")) return document.createElement(/^HTML(\w+)Element$/.exec(name!)?.[1] ?? "div");
  try {
    return new (globalThis as any)[name!]();
  } catch {
    run.observed.guessed = true;
    return inert();
  }
}
