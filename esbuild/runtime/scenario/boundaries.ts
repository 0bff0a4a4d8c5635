// Where a value from outside meets a type (toolchain/inputs/boundaries.mjs finds the places). An answer that was made
// up without one is made again from that type, and a missing session is filled in.
import { anything, guess, lazily, provisional } from "./guesses";
import { formOfAnswers, later } from "./network";
import { noteReadingTheApp, run } from "./run";
import type { Form, Module } from "./types";
import { goesOnWith, isTested, usageOf } from "./usage";
import { make, presentIn, shapeOf } from "./values";

const DEEPEST = 2;

const isPlain = (value: any) => Boolean(value) && Object.getPrototypeOf(value) === Object.prototype;
const whole = (id: number, name = "", form: Form = "full") =>
  make(id, { name, form, index: 0, within: [], isAnswer: true, onChoice });

function onChoice(form: Form | null, members = 1): void {
  const { observed, isOnStage } = run;
  if (form && !observed.answerForms.includes(form)) observed.answerForms.push(form);
  if (isOnStage) observed.picks = Math.max(observed.picks, members);
}

/** Someone is signed in whatever the answers are, though with less known of them. */
const session = (id: number, name?: string) => whole(id, name, formOfAnswers() === "null" ? "sparse" : "full");

/** Keeps what was made for each value, so that the code sees the same object each time. */
function remembering<T extends object>(work: (value: T, id: number, name: string) => unknown) {
  const kept = new WeakMap<T, Map<string, unknown>>();
  return (value: T, id: number, name = "") => {
    const made = kept.get(value) ?? new Map();
    kept.set(value, made);
    const key = `${id} ${name}`;
    return made.has(key) ? made.get(key) : made.set(key, work(value, id, name)).get(key);
  };
}

const remade = remembering((value: object, id, name) => {
  const form = provisional.get(value)!;
  const made =
    shapeOf(id).kind === "unknown"
      ? Array.isArray(value)
        ? anything(form)
        : lazily({}, "", form, 0, 1)
      : whole(id, name, form);
  // A cast may yet know better.
  if (made && typeof made === "object") {
    provisional.set(made, form);
    typedAs.set(made, id);
  }
  return made;
});
const typedAs = new WeakMap<object, number>();

/** The shape of a member, in whichever part of a union has a value for it. */
function memberOf(id: number, key: string): number | undefined {
  if (shapeOf(id).kind === "unknown") return id;
  const all = presentIn(id).flatMap((each) => shapeOf(each).props?.[key]?.[0] ?? []);
  return all.find((each) => presentIn(each).length) ?? all[0];
}

/** The value with its members mapped. It is copied only if one changes. */
function mapped(value: any, id: number, map: (member: any, id: number, key: string) => unknown): unknown {
  let copy: any;
  for (const key of Object.keys(value)) {
    const each = memberOf(id, key);
    // A library's getter may do work, or note that it was read.
    if (each === undefined || Object.getOwnPropertyDescriptor(value, key)!.get) continue;
    const member = map(value[key], each, key);
    if (!Object.is(member, value[key])) (copy ??= { ...value })[key] = member;
  }
  return copy ?? value;
}

function retyped(value: any, id: number, name = "", depth = 0): any {
  if (!value || typeof value !== "object") return value;
  if (provisional.has(value)) {
    // The type of `useState(null)` tells nothing of what it will hold.
    if (presentIn(id).every((each) => shapeOf(each).kind === "function")) return value;
    const was = typedAs.get(value);
    const isKnown =
      was === undefined ? shapeOf(id).kind === "unknown" : presentIn(id).some((each) => presentIn(was).includes(each));
    return isKnown ? value : remade(value, id, name);
  }
  return isPlain(value) && depth < DEEPEST
    ? mapped(value, id, (each, inner, key) => retyped(each, inner, key, depth + 1))
    : value;
}

/** Whether a session may be made up here. The other case is a scenario of its own. */
function signsIn(): boolean {
  run.observed.hasSession = true;
  run.observed.madeUp ||= run.scenario.signedIn;
  return run.scenario.signedIn;
}

/** Whether it lacks one of a package's own objects, as the answer to "who is signed in?" does. */
function lacksSession(value: any, id: number, depth = 0): boolean {
  if (value === null) return presentIn(id).some((each) => shapeOf(each).isForeign);
  if (!isPlain(value) || provisional.has(value) || depth >= DEEPEST) return false;
  return Object.keys(value).some(
    (key) => memberOf(id, key) !== undefined && lacksSession(value[key], memberOf(id, key)!, depth + 1),
  );
}

const received = (value: unknown, id: number, name?: string) =>
  lacksSession(value, id) && signsIn() ? whole(id, name) : retyped(value, id, name);

/** A switch of the app's that the component tests is tried both ways, as one of its props would be. */
function switched(value: boolean, name: string): boolean {
  const usual = !value && goesOnWith(name) === true ? signsIn() : value;
  const given = run.isOnStage ? run.scenario.parts.at(-1)?.flags[name] : undefined;
  if (run.isOnStage && run.observed.readsApp && isTested(name) && goesOnWith(name) === undefined)
    run.observed.flags[name] = given ?? usual;
  run.observed.madeUp ||= given !== undefined;
  return given ?? usual;
}

/** What a context or a store holds, as it would be with someone signed in. */
function filled(value: any, id: number, name: string, depth: number): unknown {
  if (typeof value === "boolean") return switched(value, name);
  const isBare =
    shapeOf(id).kind === "unknown" && isPlain(value) && !Object.keys(value).length && !provisional.has(value);
  if (isBare && usageOf(name).members.length)
    return signsIn() ? sessions(run.scenario, id, shapeOf(id).kind === "unknown" ? name : "") : value;
  const isObject = presentIn(id).some((each) => shapeOf(each).kind === "object") || shapeOf(id).kind === "unknown";
  if (value === null && isObject && goesOnWith(name) !== false)
    return signsIn() ? sessions(run.scenario, id, shapeOf(id).kind === "unknown" ? name : "") : null;
  return isPlain(value) && !provisional.has(value) && !depth ? filledIn(value, id, String(run.isOnStage)) : value;
}
const sessions = remembering((_: object, id, name) =>
  shapeOf(id).kind === "unknown" ? guess(name, "full") : session(id, name),
);
// On stage it may be filled in differently, so the two are kept apart by name.
const filledIn = remembering((value: object, id) =>
  mapped(value, id, (each, inner, key) => filled(each, inner, key, 1)),
);
const nullsFilledIn = remembering((value: object, id) =>
  mapped(value, id, (each, inner, key) => (each === null ? filled(each, inner, key, 1) : each)),
);
const promised = remembering((value: Promise<unknown>, id, name) => value.then((each) => received(each, id, name)));
const retypedOnce = remembering((value: object, id, name) => retyped(value, id, name));
const contexts = remembering((_: object, id) =>
  shapeOf(id).kind === "unknown" ? lazily({}, "", "full", 0, 0) : whole(id),
);

export function boundariesOf({ boundaries }: Module) {
  const at = (index: number) => [boundaries[index].shapes[0], boundaries[index].name] as const;
  const hooked = (index: number, value: any, isOwn = false) => {
    if (value === null && run.scenario.makesUpContexts) return contexts(run.scenario, at(index)[0]);
    const typed = value && typeof value === "object" ? retypedOnce(value, ...at(index)) : value;
    // A package's own switches, such as whether a request is under way, are true as they are.
    if (isOwn || typed === null) return filled(typed, ...at(index), 0);
    return isPlain(typed) && !provisional.has(typed) ? nullsFilledIn(typed, at(index)[0]) : typed;
  };
  return {
    typed: (index: number, value: unknown) =>
      isPlain(value) && !provisional.has(value as object) ? value : retyped(value, ...at(index)),
    awaited: (index: number, value: unknown) => received(value, ...at(index)),
    promised: (index: number, value: unknown) =>
      value instanceof Promise && !Object.keys(value).length ? promised(value, ...at(index)) : value,
    served: (index: number) => later().then(() => whole(...at(index), formOfAnswers())),
    hooked,
    stored: (index: number, value: unknown) => (noteReadingTheApp(), hooked(index, value, true)),
    context(index: number, value: unknown) {
      noteReadingTheApp();
      if (value !== null && value !== undefined) return hooked(index, value, true);
      return run.scenario.makesUpContexts
        ? ((run.observed.madeUp = true), contexts(run.scenario, at(index)[0]))
        : value;
    },
    callback: (index: number, callback: unknown) =>
      typeof callback === "function"
        ? function (this: unknown, ...given: unknown[]) {
            const { shapes } = boundaries[index];
            return callback.apply(
              this,
              given.map((each, place) => (place < shapes.length ? received(each, shapes[place]) : each)),
            );
          }
        : callback,
  };
}
