// All that was done to the page since the mount, in a form that another mount can repeat.
import { type Action, perform } from "../actions";
import { type ClockAdvance, flush } from "../settle";

export type Path = number[];
export type Step =
  | { path: Path; tag: string; action: Action; value: string }
  | { key: KeyboardEventInit }
  | { event: string; onWindow: boolean }
  | { pace: ClockAdvance }
  /** A row to leave a mark in, before the step that follows. */
  | { mark: Path };

export const trail: Step[] = [];

export function pathOf(element: Element): Path {
  const parent = element.parentElement;
  return parent ? [...pathOf(parent), [...parent.children].indexOf(element)] : [];
}

export const elementAt = (path: Path) =>
  path.reduce<Element | undefined>((parent, index) => parent?.children[index], document.documentElement);

export function stepFor(event: Event): Step {
  if (!(event instanceof KeyboardEvent)) return { event: event.type, onWindow: event.currentTarget === window };
  const { key, code, ctrlKey, metaKey, shiftKey, altKey } = event;
  return { key: { key, code, ctrlKey, metaKey, shiftKey, altKey } };
}

/** Keys come from outside the page. */
export function recordKeys(): void {
  window.addEventListener("keydown", (event) => void (event.isTrusted && trail.push(stepFor(event))), true);
}

/** False if the page does not allow it. */
export async function repeat(step: Step): Promise<boolean> {
  if ("path" in step) {
    const element = elementAt(step.path);
    return element?.localName === step.tag && !(await perform(element, step.action, step.value));
  }
  if ("key" in step) await press(step.key);
  if ("event" in step) (step.onWindow ? window : document.body).dispatchEvent(new Event(step.event, { bubbles: true }));
  return true;
}

async function press(init: KeyboardEventInit): Promise<void> {
  const target = document.activeElement ?? document.body;
  const send = (type: string) =>
    target.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true }));
  if (send("keydown") && init.key === "Enter" && target instanceof HTMLInputElement) target.form?.requestSubmit();
  await flush();
  send("keyup");
}
