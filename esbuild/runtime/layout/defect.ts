// What a rule finds, and which line it is put down to.
import { type Frame, fiberOf, frameOf, siteOf } from "../sites";
import type { Rect } from "./geometry";
import type { Box } from "./scene";

export interface Defect {
  code: "text-overlap" | "text-cut-off" | "covered" | "out-of-reach" | "no-size" | "unreadable-text" | "invalid-css";
  /** What is to be changed. */
  culprit: Element;
  /** What suffers, and the part of it to mark. */
  box: Box;
  part?: Rect;
  /** The words that go into its message. */
  facts: Record<string, string>;
  /** Otherwise it may be meant, or do no harm. */
  isSure: boolean;
  /** Of the panel behind a text, if that is not the page itself. */
  surface?: CSSStyleDeclaration;
  /** Asked after each later step. */
  provesMeant?: () => boolean;
}

/** The element in the source that made it. One that only passes on its caller's children or classes does not count. */
export function originOf(element: Element): Frame | null {
  let found: any;
  for (let fiber = fiberOf(element); fiber; fiber = fiber.return) {
    const props = fiber.pendingProps;
    if (!frameOf(props)) continue;
    const isPassedOn =
      found &&
      typeof fiber.type !== "string" &&
      frameOf(found)![0] !== 0 &&
      ((props.children && props.children === found.children) ||
        (props.className && String(found.className).includes(props.className)));
    if (!found || isPassedOn) found = props;
    if (frameOf(props)![0] === 0) break;
  }
  return frameOf(found);
}

/** Whether the file under check made it or something around it. The rest is the app's. */
export const isOwn = (element: Element) => siteOf(element) !== null;

export const areOfOneLine = (a: Element, b: Element) => String(originOf(a)) === String(originOf(b));

export function nameOf(element: Element): string {
  const field = element as HTMLInputElement;
  const text = element.ariaLabel || field.labels?.[0]?.textContent || field.placeholder || field.innerText;
  return text?.trim() ? quoted(text) : `the <${element.localName}>`;
}

export function quoted(text: string): string {
  const plain = text.replace(/\s+/g, " ").trim();
  return `"${plain.length > 40 ? `${plain.slice(0, 39).trimEnd()}…` : plain}"`.toWellFormed();
}

/** The first few and the last of those that one line makes. */
export function sample<T>(all: T[], elementOf: (each: T) => Element, first = 3): T[] {
  const groups = Map.groupBy(all, (each) => `${siteOf(elementOf(each))} ${elementOf(each).getAttribute("class")}`);
  return [...groups.values()].flatMap((group) => group.filter((_, at) => at < first || at === group.length - 1));
}
