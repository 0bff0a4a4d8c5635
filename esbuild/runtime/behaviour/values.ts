// Looks into the plain data that a component keeps, to a bounded size.
import { provisional } from "../scenario/guesses";

const MOST_OBJECTS = 2000;
const MOST_ITEMS = 5000;
const PLAIN = new Set([Object, Array, Map, Set, Date].map((each) => each.prototype));

export const isPrimitive = (value: unknown) => Object(value) !== value;

/** A made-up value of no known type grows when it is looked at. */
export const isData = (value: any): value is object =>
  !isPrimitive(value) &&
  !provisional.has(value) &&
  PLAIN.has(Object.getPrototypeOf(value)) &&
  !Object.hasOwn(value, "$$typeof");

/** It calls no getter, which might throw. */
function contentOf(value: object): unknown[] {
  if (value instanceof Date) return [value.getTime()];
  if (Array.isArray(value)) return value.length > MOST_ITEMS ? [value.length] : [...value];
  if (value instanceof Set) return value.size > MOST_ITEMS ? [value.size] : [...value];
  if (value instanceof Map) return value.size > MOST_ITEMS ? [value.size] : [...value].flat();
  const content = [];
  for (const key of Object.keys(value)) content.push(key, Object.getOwnPropertyDescriptor(value, key)!.value);
  return content;
}

export type Contents = Map<object, unknown[]>;

/** What each object within these values holds now. */
export function contentsOf(values: unknown[], most = MOST_OBJECTS): Contents {
  const contents: Contents = new Map();
  const pending = values.filter(isData);
  for (const value of pending) {
    if (contents.size >= most) break;
    if (contents.has(value)) continue;
    contents.set(value, contentOf(value));
    for (const each of contents.get(value)!) if (isData(each)) pending.push(each);
  }
  return contents;
}

export function changedSince(contents: Contents): Set<object> {
  const differs = (now: unknown[], then: unknown[]) =>
    now.length !== then.length || now.some((each, at) => !Object.is(each, then[at]));
  return new Set([...contents.keys()].filter((each) => differs(contentOf(each), contents.get(each)!)));
}

/** Gives values as they would be if these objects had been replaced, and not changed in place. */
export function replacing(changed: Set<object>): (value: unknown) => unknown {
  const copies = new Map<object, unknown>();
  return function copy(value: any): unknown {
    if (!isData(value) || (copies.size > MOST_OBJECTS && !copies.has(value))) return value;
    if (copies.has(value)) return copies.get(value);
    copies.set(value, value);
    if (contentOf(value).filter((each) => !Object.is(copy(each), each)).length || changed.has(value))
      copies.set(value, rebuilt(value, copy));
    return copies.get(value);
  };
}

function rebuilt(value: object, copy: (value: unknown) => unknown): object {
  if (value instanceof Date) return new Date(value);
  if (value instanceof Set) return new Set([...value].map(copy));
  if (Array.isArray(value)) return value.map(copy);
  const entries = (value instanceof Map ? [...value] : Object.entries(value)).map(([key, each]) => [key, copy(each)]);
  return value instanceof Map ? new Map(entries as [unknown, unknown][]) : Object.fromEntries(entries);
}

/** The same for values that hold the same. */
export function fingerprint(value: unknown, depth = 4): string {
  if (isPrimitive(value)) return `${typeof value} ${String(value)}`;
  if (!isData(value) || !depth) return typeof value;
  return `[${contentOf(value).map((each) => fingerprint(each, depth - 1))}]`;
}

/** Whether it is, or directly holds, that value. */
export const holds = (holder: unknown, value: unknown) =>
  holder === value || (isData(holder) && contentOf(holder).includes(value));

/** Whether an update counted, switched or added something, so that making it twice is not the same as once. */
export function accumulates(before: any, after: any, depth = 1): boolean {
  if (Array.isArray(before) && Array.isArray(after)) return before.length !== after.length;
  if (isPrimitive(after)) return !Object.is(before, after);
  if (!depth || !isData(before) || !isData(after)) return false;
  return Object.entries(after).some(([key, each]) => accumulates((before as any)[key], each, depth - 1));
}
