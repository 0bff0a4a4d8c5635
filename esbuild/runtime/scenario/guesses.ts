// Values for which there is no type. Each member is made when it is first read, of the kind that its uses suggest.
import { load } from "../modules";
import { run } from "./run";
import { hasLikelyForm, textFor } from "./texts";
import type { Form } from "./types";
import { allMembers, goesOnWith, usageOf } from "./usage";

const DEEPEST = 4;
const MOST_LISTED = 80;
// What libraries look for, to tell what a value is.
const PROBED = /^(then|toJSON|constructor|nodeType|tagName|_.*|\$.*|@@.*|\d+)$/;
const KINDS = [
  "component",
  "function",
  "array",
  "date",
  "dateText",
  "number",
  "string",
  "boolean",
  "object",
  "sized",
  "shown",
  "address",
];

/** The values that a type may yet take the place of, with the form that they were asked for in. */
export const provisional = new WeakMap<object, Form>();

const kindOf = (name: string) => {
  const { kinds, literals } = usageOf(name);
  // A name may well stand for an object in one place, and for its text in another.
  const kind =
    kinds.find((each) => KINDS.includes(each) && !["sized", "shown"].includes(each)) ??
    KINDS.find((each) => kinds.includes(each));
  if (kind === "sized") return kinds.includes("shown") ? "string" : "array";
  return kind ?? (literals.length ? "string" : kinds.some((each) => each !== "optional") ? "boolean" : "passed");
};

export const picture = (props: any) =>
  load("react").createElement(
    "svg",
    { className: props?.className, width: 16, height: 16, "aria-hidden": true },
    load("react").createElement("circle", { cx: 8, cy: 8, r: 6 }),
  );

export function guess(name: string, form: Form, index = 0, depth = 0): unknown {
  const kind = kindOf(name);
  if (/^(on|set|handle)[A-Z]/.test(name)) return () => void run.onEffect();
  run.observed.guessed = true;
  if (kind === "component") return picture;
  // The file itself says, with `?.`, that it may be missing.
  if (depth && run.workspace.modules[0].usage[name]?.kinds?.includes("optional")) {
    for (const forms of [run.observed.forms, run.observed.answerForms]) if (!forms.includes("null")) forms.push("null");
    if (form === "null") return undefined;
  }
  if (kind === "function") return () => (run.onEffect(), anything(form));
  if (kind === "boolean") return goesOnWith(name) ?? index % 2 === 0;
  if (kind === "number") return form === "empty" ? 0 : index + 2;
  if (kind === "date") return new Date(2026, 5, 12 + index);
  if (goesOnWith(name) === false) return undefined;
  if (kind !== "object" && kind !== "array")
    return kind === "passed" && depth === 1 && !hasLikelyForm(name) ? anything(form, depth) : textFor(name, index);
  if (depth >= DEEPEST) return undefined;
  if (kind === "object") return lazily({}, name, form, index, depth + 1);
  const item = usageOf(name).item;
  const one = (at: number) =>
    item && kindOf(item) !== "passed" ? guess(item, form, at, depth + 1) : lazily({}, "", form, at, depth + 1);
  const list = form === "empty" ? [] : [0, 1, 2].map(one);
  provisional.set(list, form);
  return list;
}

/** Both a list and an object. It has one item, since a client that expects a single row refuses more. */
export function anything(form: Form, depth = 0): object {
  return lazily(form === "empty" ? [] : [lazily({}, "", form, 0, depth + 1)], "", form, 0, depth);
}

export function lazily(target: object, name: string, form: Form, index: number, depth: number): object {
  const made = new Map<string, unknown>();
  const isKnown = (key: string | symbol): key is string =>
    typeof key === "string" && !PROBED.test(key) && usageOf(key).isMember;
  const read = (key: string) => (made.has(key) || made.set(key, guess(key, form, index, depth || 1)), made.get(key));
  const isPlain = (key: string) => ["string", "number", "shown", "dateText"].includes(kindOf(key));
  let isListed = Array.isArray(target);
  const proxy = new Proxy(target, {
    get(own, key) {
      if (key in own) return Reflect.get(own, key);
      if (isKnown(key) && !(key in String.prototype && kindOf(key) === "function")) return read(key);
      // It may have been meant as a text after all.
      if (key === Symbol.iterator)
        return name && !usageOf(name).kinds.includes("shown") ? undefined : () => [textFor(name, index)].values();
      const method = typeof key === "string" && (String.prototype as any)[key];
      return typeof method === "function" ? method.bind(textFor(name, index)) : undefined;
    },
    ownKeys(own) {
      const keys = isListed ? [] : name ? usageOf(name).members : allMembers().filter(isPlain).slice(0, MOST_LISTED);
      isListed = true;
      for (const key of keys) if (isKnown(key) && !(key in own)) Reflect.set(own, key, read(key));
      return Reflect.ownKeys(own);
    },
  });
  provisional.set(proxy, form);
  return proxy;
}

/** In the place of what cannot be made up or loaded: anything can be read from it, and it can be called and awaited. */
export function inert(onAwait: () => unknown = () => anything("full")): any {
  const proxy: any = new Proxy(function () {}, {
    get(_, key) {
      if (key === "then")
        return (resolve: (value: unknown) => void, reject: () => void) =>
          Promise.resolve(onAwait()).then(resolve, reject);
      if (key === Symbol.toPrimitive) return () => "";
      if (key === Symbol.iterator) return () => [].values();
      return typeof key === "symbol" || key === "$$typeof" || key === "isReactComponent" ? undefined : proxy;
    },
    apply: () => ((run.observed.madeUp = run.observed.guessed = true), proxy),
    construct: () => proxy,
  });
  return proxy;
}
