// Rows that are keyed by their index keep what was typed or ticked in them when their items move on.
import { perform } from "../actions";
import { fibersIn } from "../scenario/contexts";
import { flush } from "../settle";
import { type Frame, placeOf, frameOf, givenProps } from "../sites";
import { activity, cellsOf } from "./hooks";
import { report, suspect } from "./report";
import { type Path, elementAt, pathOf, trail } from "./trail";
import { fingerprint, holds, isData, isPrimitive } from "./values";

interface Item {
  list: unknown[];
  index: number;
  site: Frame;
}

/** A piece of state that belongs to a row. */
interface Slot {
  value: unknown;
  /** The user put it there, or else it is the state that the row began with. */
  isTheUsers: boolean;
  wasJustSet: boolean;
}

type Row = Item & { slots: Map<string, Slot> };

const LONGEST_LIST = 200;
const TOGGLES = "[type=checkbox], [type=radio], [role=checkbox], [role=switch], [role=radio]";
const TEXTS = "textarea, input:not([type=checkbox], [type=radio], [type=file], [type=range], [aria-hidden])";

const items = new WeakMap<object, Item>();
let rows = new Map<Element, Row>();

export const forgetRows = () => rows.clear();

/** An element does not know which item it was made from, but `map` does. */
export function watchLists(): void {
  const { map } = Array.prototype;
  const isKeyedByIndex = (each: any, index: number) => each?.key?.match?.(/(?:^|\D)(\d+)$/)?.[1] === String(index);
  const watching = {
    map(this: unknown[], callback: any, self: unknown) {
      const made: any[] = map.call(this, callback, self);
      if (
        made[0]?.$$typeof &&
        made.length <= LONGEST_LIST &&
        frameOf(made[0].props) &&
        made.every(isKeyedByIndex)
      ) {
        const list = [...this];
        made.forEach(({ props, type }, index) => {
          // A fragment's fiber has its children for props.
          const holder = typeof type === "symbol" ? props.children : props;
          if (!isPrimitive(holder)) items.set(holder, { list, index, site: frameOf(props)! });
        });
      }
      return made;
    },
  };
  Object.defineProperty(Array.prototype, "map", { value: watching.map });
}

export function checkRows(fibers: any[]): void {
  const before = rows;
  rows = new Map();
  for (const fiber of fibers) {
    const item = items.get(fiber.memoizedProps);
    const element = item && firstElement(fiber);
    const slots = element && slotsOf(fiber);
    if (slots?.size) rows.set(element!, { ...item!, slots });
  }
  const moves = new Map<unknown[], number[]>();
  for (const [element, row] of rows) {
    const was = before.get(element);
    if (!was || was.list === row.list || String(was.site) !== String(row.site)) continue;
    const from = (moves.get(row.list) ?? moves.set(row.list, origins(was.list, row.list)).get(row.list)!)[row.index];
    const other =
      from !== row.index && [...before.values()].find((each) => each.list === was.list && each.index === from);
    if (!other) continue;
    const shown = [element.textContent, ...[...element.querySelectorAll(TEXTS)].map((each: any) => each.value)].join();
    if ([...row.slots.keys()].some((key) => hasStayed(key, row, was, other, shown))) report("row-state", true, row);
    else suspectRow(element, row);
  }
}

/** For each item, its place in the old list. None, unless items were only added, only removed or only moved. */
function origins(old: unknown[], now: unknown[]): number[] {
  const [before, after] = [old, now].map((list) => list.map((each) => fingerprint(each)));
  const areDistinct = new Set(before).size === before.length;
  const found = now.map((each, at) =>
    areDistinct ? before.indexOf(after[at]) : isPrimitive(each) ? -1 : old.indexOf(each),
  );
  const kept = new Set(found.filter((each) => each >= 0));
  return kept.size === Math.min(old.length, now.length) ? found : [];
}

function hasStayed(key: string, row: Row, was: Row, other: Row, shown: string): boolean {
  const [slot, own, due] = [row.slots.get(key)!, was.slots.get(key), other.slots.get(key)];
  if (!own || !due || slot.wasJustSet) return false;
  const [value, old, right] = [slot, own, due].map((each) => fingerprint(each.value));
  if (value !== old || value === right) return false;
  const isShown = (text: unknown) => typeof text !== "string" || shown.includes(text);
  if (own.isTheUsers || due.isTheUsers) return isShown(slot.value) && (slot.value !== "" || key.startsWith("field"));
  return typeof slot.value === "string" && isShown(slot.value) && holds(was.list[was.index], slot.value);
}

/** Items moved, but no row was unlike the others. */
function suspectRow(element: Element, row: Row): void {
  const at = trail.findLastIndex((each) => !("pace" in each));
  if (at >= 0) suspect("rows", row, { steps: trail.toSpliced(at, 0, { mark: pathOf(element) }) });
}

function firstElement(fiber: any): Element | undefined {
  while (fiber && !(fiber.stateNode instanceof Element)) fiber = fiber.child;
  return fiber?.stateNode;
}

function slotsOf(row: any): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  function add(name: string, slot: Slot): void {
    let count = 0;
    while (slots.has(`${name} ${count}`)) count++;
    slots.set(`${name} ${count}`, slot);
  }
  for (const fiber of fibersIn(row)) {
    for (const { state, isRef, isSetByUser, setIn } of cellsOf(fiber))
      if (!isRef && (isPrimitive(state) || isData(state)))
        add(`state ${fiber.type.name}`, { value: state, isTheUsers: isSetByUser, wasJustSet: setIn === activity.turn });
    const field = fiber.stateNode;
    if (!/^(input|textarea|select|button|details)$/.test(typeof fiber.type === "string" ? fiber.type : "")) continue;
    const value = uncontrolledValue(field, givenProps(field) ?? {});
    if (value !== undefined) add(`field ${placeOf(field)}`, { value, isTheUsers: true, wasJustSet: false });
  }
  return slots;
}

function uncontrolledValue(field: any, props: any): unknown {
  if (field.matches("[role=radio], [aria-hidden]")) return undefined;
  if (field.matches(TOGGLES)) return "checked" in props ? undefined : field.matches(":checked, [aria-checked=true]");
  if (field.matches("details")) return "open" in props ? undefined : field.open;
  return field.matches(`select, ${TEXTS}`) && !("value" in props) ? field.value : undefined;
}

/** Makes one row unlike the others: by its fields, or else by its button of this number. False if there is none. */
export async function markRow(path: Path, attempt: number): Promise<boolean> {
  const row = elementAt(path);
  const within = (selector: string) =>
    row ? [row, ...row.querySelectorAll("*")].filter((each) => each.matches(selector)) : [];
  const pressed = attempt ? within("button, summary").slice(attempt - 1, attempt) : within(TOGGLES).slice(0, 1);
  const fields = attempt ? [] : within(TEXTS).slice(0, 2);
  for (const field of fields) await perform(field, "fill", "47");
  for (const control of pressed) await perform(control, "click", "");
  await flush();
  return fields.length + pressed.length > 0;
}
