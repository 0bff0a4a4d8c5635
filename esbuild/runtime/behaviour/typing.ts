// Types as a person does, key by key into whatever has the focus, and notices a field that does not let them.
import { labelsOf } from "../controls";
import { typed } from "../reading";
import { flush } from "../settle";
import { placeOf, givenProps, ownersOf } from "../sites";
import { cellsOf } from "./hooks";
import { report } from "./report";
import { holds } from "./values";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLElement;

const FIELDS = "input, textarea, [contenteditable]:not([contenteditable=false])";
const KEYED = /^(text|search|url|tel|email|password|number|textarea)$/;
const MOST_KEYS = 200;
/** Exploring types these one at a time too, but the rest of each word at once, since every key costs a render. */
const FIRST_KEYS = 2;

export const typing = { isEveryKey: false };
let lastTyped: { field: Field; fields: Element[]; site: string } | undefined;

const hasValue = (field: Element): field is HTMLInputElement =>
  field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
const valueOf = (field: Field) => (hasValue(field) ? field.value : field.textContent!.replaceAll("\u00a0", " "));
const focused = () => (document.activeElement?.matches(FIELDS) ? (document.activeElement as Field) : undefined);
const nameOf = (field: Element) =>
  (field.ariaLabel || labelsOf(field)[0]?.textContent || field.getAttribute("placeholder") || "").trim();
const tell = (code: string, isHarmful: boolean, field: Field, ...details: string[]) =>
  report(code, isHarmful, { site: placeOf(field) }, ...details);

/** Goes round the setter that React puts on the element, so that React sees a change. */
export function setValue(element: Element, value: string): void {
  Reflect.set(Object.getPrototypeOf(element), "value", value, element);
}

function selectAll(field: Field): void {
  if (hasValue(field)) field.select();
  else getSelection()?.selectAllChildren(field);
}

const send = (field: Element, type: string, key: string) =>
  field.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, cancelable: true }));

/** False if the code refused the key. */
async function press(field: Field, text: string): Promise<boolean> {
  const key = text === "\n" ? "" : ([...text].at(-1) ?? "Backspace");
  const isAllowed = send(field, "keydown", key);
  await Promise.resolve();
  if (isAllowed) document.execCommand(text ? "insertText" : "delete", false, text);
  await flush();
  send(focused() ?? field, "keyup", key);
  await Promise.resolve();
  return isAllowed;
}

async function paste(field: Field, text: string): Promise<void> {
  if (hasValue(field)) {
    setValue(field, field.maxLength >= 0 ? text.slice(0, field.maxLength) : text);
    const inputType = text ? "insertFromPaste" : "deleteContentBackward";
    field.dispatchEvent(new InputEvent("input", { bubbles: true, data: text, inputType }));
  } else {
    selectAll(field);
    document.execCommand("insertText", false, text);
  }
  await flush();
}

function keysOf(text: string): string[] {
  const keys = [...text];
  const alone = typing.isEveryKey ? MOST_KEYS : FIRST_KEYS;
  const rest = keys.slice(alone).join("");
  return [...keys.slice(0, alone), ...(rest.match(/[\p{L}\p{N}]+|[^]/gu) ?? []).slice(0, MOST_KEYS)];
}

export async function type(field: Field, text: string): Promise<void> {
  const [before, page] = [valueOf(field), pageAround(field)];
  lastTyped = { field, fields: [...document.querySelectorAll(FIELDS)], site: String(placeOf(field)) };
  const isKeyed = (!hasValue(field) || KEYED.test(field.type)) && focused() === field && text.length <= MOST_KEYS;
  if (!isKeyed) await paste(field, text);
  const { isRefused, keysSent } = isKeyed ? await typeKeys(field, text) : { isRefused: false, keysSent: 0 };
  const twin = twinOfLast();
  // An empty one may be for the next question.
  if (twin && isKeyed && text && (valueOf(twin) || nameOf(twin) === nameOf(field)) && text.length > keysSent)
    checkTwin(twin);
  if (twin && focused() === twin && isReordered(text, valueOf(twin)))
    tell("typing-garbled", true, twin, nameOf(twin), text, valueOf(twin));
  if (twin && valueOf(twin) && !typing.isEveryKey) await paste(twin, text);
  if (!field.isConnected) return;
  if (isKeyed && focused() === field && valueOf(field) !== text && !isRefused) await compareWithPasting(field, text);
  if (text && text !== before && valueOf(field) === before && !isRefused && focused() === field)
    await checkIgnored(field, page);
  typed.set(field, text);
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** `isRefused` tells that the code refused a key, as a mask may. */
async function typeKeys(field: Field, text: string) {
  let [isRefused, keysSent] = [false, 0];
  selectAll(field);
  for (const key of text ? keysOf(text) : [""]) {
    const target = focused();
    if (!target || (!field.isConnected && twinOfLast() !== target)) break;
    if (!(await press(target, key))) isRefused = true;
    keysSent += key.length;
  }
  const isFull = hasValue(field) && field.maxLength === 1;
  if (keysSent === 1 && text.length > 1 && field.isConnected && valueOf(field) && !isFull && !isRefused)
    tell("focus-lost", true, field, nameOf(field));
  return { isRefused, keysSent };
}

/** The field that has been made in the place of the last one typed in. */
function twinOfLast(): Field | undefined {
  if (!lastTyped || lastTyped.field.isConnected) return undefined;
  const { field, fields, site } = lastTyped;
  const twin = document.querySelectorAll<Field>(FIELDS)[fields.indexOf(field)];
  return twin && !fields.includes(twin) && String(placeOf(twin)) === site ? twin : undefined;
}

function checkTwin(twin: Field): void {
  const isFull = hasValue(twin) && twin.value.length === twin.maxLength;
  if (focused() !== twin && !isFull) tell("focus-lost", true, twin, nameOf(twin));
}

/** A timer may take the field away a moment after the last key. */
export function checkFocusLater(): void {
  const twin = twinOfLast();
  if (twin && valueOf(twin) && valueOf(twin) === valueOf(lastTyped!.field)) checkTwin(twin);
  lastTyped = undefined;
}

/** A mask changes a text however it is entered. A field that takes it whole, but not key by key, is broken. */
async function compareWithPasting(field: Field, text: string): Promise<void> {
  const result = valueOf(field);
  const isNumber = hasValue(field) && field.type === "number";
  // The code has taken the start for itself, as a field for tags does.
  if (!isNumber && result && text.endsWith(result)) return;
  await paste(field, text);
  if (valueOf(field) !== text || isNumber || !result) return;
  const bare = (each: string) => each.replace(/[^\p{L}\p{N}]/gu, "");
  // An address or a password may well be trimmed.
  const isProse = !hasValue(field) || ["text", "search", "textarea"].includes(field.type);
  if (isReordered(text, result) || (isProse && bare(result) === bare(text) && result.length < text.length))
    tell("typing-garbled", true, field, nameOf(field), text, result);
}

/** As when the caret jumps back after each key. */
const isReordered = (text: string, result: string) =>
  text !== result && [...text].sort().join() === [...result].sort().join();

function pageAround(field: Field) {
  const others = [...document.querySelectorAll<Field>(FIELDS)].filter((each) => each !== field);
  return { text: document.body.textContent, values: others.map(valueOf).join("\n") };
}

/** A mask refuses some texts. This asks whether there is any that the field takes. */
async function checkIgnored(field: Field, page: ReturnType<typeof pageAround>): Promise<void> {
  if (!hasValue(field) || field.maxLength === 1 || (field.min && field.min === field.max)) return;
  if (!field.checkVisibility({ opacityProperty: true }) || field.offsetWidth < 16) return;
  const { value, min, max } = field;
  const near = [value.slice(0, -1), value.replace(/\d(?=\D*$)/, (digit) => String(+digit ^ 1)), +value + 1, +value - 1];
  const texts = [...near, min, max, "1", "7", "a", "A", `${value}1`, `${value}a`, "50", "2026-07-15", "12:30"];
  for (const text of new Set(texts.map(String))) {
    if (field.isConnected && text && text !== value && text !== "NaN") await paste(field, text);
    if (!field.isConnected) return;
    if (field.value !== value) return paste(field, value);
  }
  const [now, props] = [pageAround(field), givenProps(field) ?? {}];
  const isInState = ownersOf(field).some((fiber) => cellsOf(fiber).some(({ state }) => holds(state, props.value)));
  // A field may be there only to show a text, or to catch keys for another part of the page.
  const isForEntry = !value || (isInState && Boolean(props.onChange || nameOf(field)));
  tell(
    "input-ignored",
    isForEntry && (now.text === page.text || now.values !== page.values || !!value),
    field,
    nameOf(field),
  );
}

/** A box or a select whose state is given, and that has no handler, snaps back. */
export function checkChoice(field: Element): void {
  const props = field.matches("select, input[type=checkbox]") && givenProps(field);
  if (!props || (props[field.localName === "select" ? "value" : "checked"] ?? null) === null || props.readOnly) return;
  const isHandled = ownersOf(field).some(({ memoizedProps: each }) => each?.onChange || each?.onClick || each?.onInput);
  if (!isHandled) tell("input-ignored", true, field as Field, nameOf(field));
}
