// What the code would rather have been given: it shows that by what it compares typed text and pressed keys with.
import { textFor } from "./patterns";

/** `isForm` tells a form that the text must have from one value that the code looks out for. */
type Wish = [field: Element, text: string, isForm: boolean];

/** Pressed to learn which keys matter. Its `key` and `code` are the same. */
const PROBE = new Set<unknown>(["F9", "f9", 120]);
const MOST_KEYS = 24;
const MOST_FOR_A_PLACE = 2;
const LONGEST = 300;
const CONVERTED = { number: "12", date: "2026-07-15", url: "https://example.com" };

/** What was typed, in each of the shapes into which code tidies it. */
const typed = new Map<unknown, Element>();
const patterns = new WeakMap<Element, Map<string, RegExp>>();
let wishes = new Map<string, Wish>();
let counts = new Map<number, number>();
let keys = new Set<string | number>();
let isProbing = false;

export function noteTyped(field: Element, whole: string): void {
  const { maxLength } = field as HTMLInputElement;
  const text = maxLength > 0 ? whole.slice(0, maxLength) : whole;
  for (const [shape, owner] of typed) if (owner === field || !owner.isConnected) typed.delete(shape);
  const plain = text.trim();
  for (const shape of [text, plain, plain.toLowerCase(), plain.toUpperCase(), plain.replace(/\s/g, "")])
    if (shape) typed.set(shape, field);
  // Zero is compared too often to be told from what was typed.
  if (Number(plain)) typed.set(Number(plain), field);
}

export const isInput = (value: unknown) => typed.has(value) || (isProbing && PROBE.has(value));

function wish(given: unknown, text: unknown, isForm: boolean, place = -1): void {
  const isText = (typeof text === "string" || Number.isFinite(text)) && text !== "" && text !== given;
  if (!isText || String(text).length > LONGEST) return;
  const key = Number.isSafeInteger(text) ? Number(text) : String(text).toWellFormed();
  if (isProbing && PROBE.has(given)) return void (keys.size < MOST_KEYS && keys.add(key));
  const [field, id] = [typed.get(given), `${given} ${text}`];
  if (!field || wishes.has(id) || (!isForm && (counts.get(place) ?? 0) >= MOST_FOR_A_PLACE)) return;
  counts.set(place, (counts.get(place) ?? 0) + 1);
  wishes.set(id, [field, String(text).toWellFormed(), isForm]);
}

export function noteComparison(input: unknown, other: unknown, operator: string, place: number): void {
  if (typeof other !== typeof input && operator === "==") return;
  if (typeof other !== "number" || operator === "==" || PROBE.has(input)) return wish(input, other, false, place);
  wish(input, other + (Number(input) > other ? -1 : 1), false, place);
}

/** The length of `text` was compared with a bound. */
export function noteLength(text: unknown, bound: unknown, operator: string): void {
  if (typeof text !== "string" || !Number.isInteger(bound) || !typed.has(text)) return;
  const isMinimum = operator !== ">" && operator !== "<=";
  const length = Number(bound) + Number(!isMinimum);
  if (length > LONGEST || length < 1 || (operator !== "==" && length <= text.length)) return;
  const filler = operator === "==" ? "4242" : text.replace(/\s/g, "");
  wish(text, (operator === "==" ? "" : text).padEnd(length, filler), isMinimum);
}

/** `sought` was looked for in a text, a list, a set or an object. */
export function noteSearch(sought: unknown, among: any, place: number): void {
  if (typeof among === "string" && typeof sought === "string" && isInput(among)) {
    if (!typed.has(among)) return wish(among, sought === "Arrow" ? "ArrowDown" : sought, false);
    if (!among.includes(sought)) notePattern(among, new RegExp(sought.replace(/[^\w]/g, "\\$&")));
  } else if (isInput(sought) && among) {
    const isKeyed = among instanceof Set || among instanceof Map;
    const members =
      typeof among === "string" && typed.has(sought)
        ? [among]
        : isKeyed
          ? [...among.keys()]
          : Array.isArray(among) || typeof among === "string"
            ? among
            : Object.keys(among);
    for (const each of members.slice(0, MOST_KEYS)) wish(sought, each, false, place);
  }
}

export function noteConversion(value: unknown, kind: keyof typeof CONVERTED): void {
  if (typeof value !== "string" || !typed.has(value)) return;
  const fails = kind === "url" ? !URL.canParse(value) : Number.isNaN(kind === "date" ? Date.parse(value) : +value);
  if (fails) wish(value, CONVERTED[kind], true);
}

function notePattern(text: string, pattern: RegExp): void {
  const field = typed.get(text);
  if (!field) return wish(text, textFor([pattern], ""), false);
  const known = patterns.get(field) ?? new Map<string, RegExp>();
  patterns.set(field, known.set(String(pattern), pattern));
  if (!new RegExp(pattern).exec(text)) wish(text, textFor([...new Set([...known.values(), pattern])], text), true);
}

/** Patterns are watched where they run, so that those of a schema library are seen too. */
export function watchInputs(): void {
  let isNoting = false;
  function note(text: unknown, pattern: unknown): void {
    if (isNoting || typeof text !== "string" || !isInput(text) || !(pattern instanceof RegExp)) return;
    // React and other packages also test what is typed, but what they make of it is no rule of the form's.
    isNoting = true;
    const caller = new Error().stack!.split("\n")[3] ?? "";
    if (
      caller.includes("module-") ||
      (typed.has(text) && pattern.source.startsWith("^") && pattern.source.endsWith("$"))
    )
      notePattern(text, pattern);
    isNoting = false;
  }
  const { test } = RegExp.prototype;
  const { match, search } = String.prototype as any;
  Object.assign(RegExp.prototype, {
    test(this: RegExp, text: string) {
      return (note(text, this), test.call(this, text));
    },
  });
  for (const [name, real] of Object.entries({ match, search }))
    Object.assign(String.prototype, {
      [name](pattern: unknown) {
        return (note(`${this}`, pattern), real.call(this, pattern));
      },
    });
  window.addEventListener("keydown", (event) => (isProbing ||= PROBE.has(event.key)), true);
}

export function takeWishes(): { wishes: Wish[]; keys: (string | number)[] } {
  for (const field of new Set(typed.values())) {
    if (!(field instanceof HTMLInputElement && field.value)) continue;
    // A mask may have reshaped it.
    if (!typed.has(field.value)) noteTyped(field, field.value);
    if (field.validity.patternMismatch) notePattern(field.value, new RegExp(`^(?:${field.pattern})$`, "v"));
  }
  const taken = { wishes: [...wishes.values()], keys: [...keys] };
  [wishes, counts, keys, isProbing] = [new Map(), new Map(), new Set(), false];
  return taken;
}
