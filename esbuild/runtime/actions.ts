// Uses a control with the events that a mouse and keyboard make, and only where a person could.
import { setValue, type } from "./behaviour/typing";
import { noteAction } from "./behaviour/watch";
import { isDisabled, labelsOf } from "./controls";
import { asking, chooseFile } from "./files";
import { pointAt } from "./hover";
import { announceScroll } from "./scrolling";
import { flush } from "./settle";
import { ownHandler } from "./sites";

export type Refusal = "gone" | "disabled" | "covered";

interface Spot {
  target: Element;
  clientX: number;
  clientY: number;
}

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";
const MOST_SLIDER_STEPS = 400;
// Fractions of a box: its middle, then towards its edges, as something may lie over the middle only.
const AIMS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.03, 0.03],
];

const { scrollIntoView } = Element.prototype;
let hovered: Element | null = null;

export function installPointerCapture(): void {
  // The browser refuses to capture a pointer that it did not make itself.
  const captors = new WeakSet<Element>();
  Object.assign(Element.prototype, {
    setPointerCapture(this: Element) {
      captors.add(this);
    },
    releasePointerCapture(this: Element) {
      captors.delete(this);
    },
    hasPointerCapture(this: Element) {
      return captors.has(this);
    },
  });
}

function aimAt(element: Element): Spot | undefined {
  for (const box of element.getClientRects()) {
    for (const [across, down] of AIMS) {
      const [clientX, clientY] = [box.left + box.width * across, box.top + box.height * down];
      const target = document.elementFromPoint(clientX, clientY);
      if (target && element.contains(target)) return { target, clientX, clientY };
    }
  }
}

/** Where the element, or its label, can be hit, after scrolling to it if need be. */
function reach(element: Element): Spot | undefined {
  for (const each of [element, ...labelsOf(element)]) {
    const spot = aimAt(each) ?? (scrollTo(each) ? aimAt(each) : undefined);
    if (spot) return spot;
  }
}

function scrollTo(element: Element): boolean {
  const ancestors: [Element, number, number][] = [];
  for (let at = element.parentElement; at; at = at.parentElement) ancestors.push([at, at.scrollLeft, at.scrollTop]);
  scrollIntoView.call(element, { block: "center", inline: "center", behavior: "instant" });
  let moved = false;
  for (const [at, left, top] of ancestors) {
    // A script can scroll what `overflow: hidden` cuts off. A person cannot.
    const { overflowX, overflowY } = getComputedStyle(at);
    if (overflowX === "hidden" && at.scrollLeft !== left) at.scrollLeft = left;
    if (overflowY === "hidden" && at.scrollTop !== top) at.scrollTop = top;
    if (at.scrollLeft === left && at.scrollTop === top) continue;
    moved = true;
    announceScroll(at);
  }
  return moved;
}

/** Answers false if a handler prevented the default. React commits between events, so this waits for that. */
async function fire({ target, ...place }: Spot, type: string, more: PointerEventInit = {}): Promise<boolean> {
  const init = { ...place, bubbles: true, cancelable: true, composed: true, view: window, ...more };
  const event = /^(pointer|click)/.test(type)
    ? new PointerEvent(type, { pointerId: 1, pointerType: "mouse", isPrimary: true, ...init })
    : new MouseEvent(type, init);
  const allowed = target.dispatchEvent(event);
  await Promise.resolve();
  return allowed;
}

async function moveTo(spot: Spot): Promise<void> {
  const from = hovered?.isConnected ? hovered : null;
  hovered = spot.target;
  for (const device of ["pointer", "mouse"]) {
    if (from !== spot.target) {
      if (from) await fire({ ...spot, target: from }, `${device}out`, { relatedTarget: spot.target });
      await fire(spot, `${device}over`, { relatedTarget: from });
      await fire(spot, `${device}enter`, { bubbles: false });
    }
    await fire(spot, `${device}move`);
  }
}

/** What is under the pointer now, since a handler may have replaced or covered what was. */
const again = (spot: Spot): Spot => ({
  ...spot,
  target: document.elementFromPoint(spot.clientX, spot.clientY) ?? document.documentElement,
});

async function pressAt(aimed: Spot, element: Element, { button = 0, detail = 1 } = {}): Promise<void> {
  let spot = aimed.target.isConnected ? aimed : again(aimed);
  const down = { button, buttons: button ? 2 : 1, detail };
  const withMouse = await fire(spot, "pointerdown", { ...down, detail: 0, pressure: 0.5 });
  if (withMouse && (await fire(spot, "mousedown", down))) {
    const focusable = spot.target.closest<HTMLElement>(FOCUSABLE);
    if (focusable) focusable.focus({ preventScroll: true });
    else (document.activeElement as HTMLElement | null)?.blur();
  }
  await flush();
  if (button) return void (await fire(spot, "contextmenu", down));
  // A stroke on a canvas, say, is made of moves while the button is down.
  if (ownHandler(element, "onPointerMove")) await fire(spot, "pointermove", { buttons: 1 });
  if (ownHandler(element, "onMouseMove")) await fire(spot, "mousemove", { buttons: 1 });
  // A modal layer that opened on the way down takes the rest of the click.
  if (document.body.style.pointerEvents === "none" && getComputedStyle(spot.target).pointerEvents === "none") {
    return void (await fire(again(spot), "pointerup"));
  }
  if (!spot.target.isConnected) spot = element.isConnected ? { ...spot, target: element } : again(spot);
  await fire(spot, "pointerup");
  if (withMouse) await fire(spot, "mouseup", { detail });
  if (!spot.target.closest("button:disabled")) await fire(spot, "click", { detail });
}

function key(element: Element, name: string, types = ["keydown", "keyup"]): void {
  for (const type of types)
    element.dispatchEvent(new KeyboardEvent(type, { key: name, bubbles: true, cancelable: true }));
}

function announce(element: Element, ...types: string[]): void {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true }));
}

/** A slider that is no `<input>` goes by the keyboard: to an end at once, or else step by step. */
async function stepTo(thumb: Element, wanted: number): Promise<void> {
  const read = (name: string) => Number(thumb.getAttribute(`aria-value${name}`));
  if (wanted <= read("min")) return key(thumb, "Home");
  if (wanted >= read("max")) return key(thumb, "End");
  let keys = ["PageDown", "PageUp"];
  for (let steps = 0; steps < MOST_SLIDER_STEPS && read("now") !== wanted; steps++) {
    const before = read("now");
    key(thumb, keys[+(wanted > before)]);
    await flush();
    if (read("now") !== before && (wanted - before) * (wanted - read("now")) > 0) continue;
    if (keys[0] === "ArrowLeft") return;
    keys = ["ArrowLeft", "ArrowRight"];
  }
}

/** Drops the element on the last place that takes drops, other than the one that it is in. */
async function drag(element: Element): Promise<void> {
  const dataTransfer = new DataTransfer();
  async function send(target: Element, type: string): Promise<boolean> {
    const { left, top, width, height } = target.getBoundingClientRect();
    const init = { clientX: left + width / 2, clientY: top + height / 2, bubbles: true, cancelable: true };
    const allowed = target.dispatchEvent(new DragEvent(type, { ...init, dataTransfer }));
    await flush();
    return allowed;
  }
  if (!(await send(element, "dragstart"))) return;
  const place = [...document.body.querySelectorAll("*")].findLast(
    (each) => ownHandler(each, "onDrop") && !each.contains(element) && reach(each),
  );
  if (place) {
    await send(place, "dragenter");
    // A place accepts a drop by cancelling this event.
    await send(place, (await send(place, "dragover")) ? "dragleave" : "drop");
  }
  await send(element, "dragend");
}

/** Scrolls the page, and each box whose scrolling the code listens to, as far down as it goes. */
export function scrollToEnd(): void {
  const boxes = [...document.body.querySelectorAll("*")].filter((each) => ownHandler(each, "onScroll"));
  for (const box of [document.documentElement, ...boxes]) {
    box.scroll({ top: box.scrollHeight, behavior: "instant" });
    announceScroll(box);
  }
}

async function focusOn(element: Element, spot: Spot): Promise<void> {
  await moveTo(spot);
  (element as HTMLElement).focus({ preventScroll: true });
  await flush();
}

const ACTIONS = {
  hover: (_: Element, spot: Spot) => moveTo(spot),
  drag,
  focus: (element: Element, spot: Spot) => focusOn(element, spot),

  async leave(element: Element, spot: Spot) {
    await moveTo({ ...spot, target: document.documentElement });
    (element as HTMLElement).blur();
  },

  upload(element: Element, _: Spot, name: string) {
    chooseFile(element as HTMLInputElement, name);
    announce(element, "input", "change");
  },

  async click(element: Element, spot: Spot) {
    await moveTo(spot);
    await pressAt(spot, element);
  },

  /** A click, and whichever other presses the element is waiting for. */
  async press(element: Element, spot: Spot) {
    await ACTIONS.click(element, spot);
    if (element.isConnected && ownHandler(element, "onDoubleClick"))
      await fire({ ...spot, target: element }, "dblclick", { detail: 2 });
    if (
      element.isConnected &&
      (ownHandler(element, "onContextMenu") || element.matches("[data-slot=context-menu-trigger]"))
    ) {
      await pressAt(spot, element, { button: 2 });
    }
  },

  async fill(element: Element, spot: Spot, value: string) {
    if (document.activeElement !== element) await ACTIONS.click(element, spot);
    await flush();
    if (element.isConnected) await type(element as HTMLElement, value);
  },

  async choose(element: Element, spot: Spot, label: string) {
    await focusOn(element, spot);
    const option = [...(element as HTMLSelectElement).options].find((each) => each.label === label && !each.disabled);
    if (!option || option.selected) return;
    option.selected = true;
    announce(element, "input", "change");
  },

  async slide(element: Element, spot: Spot, value: string) {
    await focusOn(element, spot);
    if (!(element instanceof HTMLInputElement)) return stepTo(element, Number(value));
    setValue(element, value);
    announce(element, "input", "change");
    await fire(spot, "pointerup");
    await fire(spot, "mouseup");
  },
};

export type Action = keyof typeof ACTIONS;

export async function perform(element: Element, action: Action, value: string): Promise<Refusal | null> {
  if (!element.isConnected) return "gone";
  if (isDisabled(element)) return "disabled";
  pointAt(element);
  const spot = asking.has(element) ? { target: element, clientX: 0, clientY: 0 } : reach(element);
  if (!spot) return "covered";
  noteAction(element, action, value);
  await ACTIONS[action](element, spot, value);
  return null;
}
