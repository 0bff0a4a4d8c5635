// When each element came or last changed. That tells which states are worth measuring, and what the code did on purpose.
import { siteOf } from "../sites";

const WATCHED = ["class", "style", "hidden", "open", "data-state"];

const came = new WeakMap<Node, number>();
const changed = new WeakMap<Node, number>();
const laidOut = new WeakMap<Node, number>();
/** Since the last measurement: what kinds of element have come, and what styles elements have been given. */
const news = { parts: new Set<number>(), styles: new Set<number>() };
const doubts = new Map<string, () => boolean>();
const withdrawn = new Set<string>();
const observer = new MutationObserver(take);
let step = 0;

/** In looks at the page. */
export const now = () => step;
export const cameAt = (element: Element) => came.get(element) ?? 0;
export const changedAt = (element: Element) => changed.get(element) ?? 0;
/** When it was first measured. Until then it may have been there, and not displayed. */
export const laidOutAt = (element: Element) => laidOut.get(element) ?? (laidOut.set(element, step), step);
export const lastChange = (boxes: { element: Element }[]) =>
  Math.max(0, ...boxes.flatMap(({ element }) => [cameAt(element), changedAt(element)]));

function hash(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}

/** Without the numbers in its style, which may be new at every step. */
function noteStyle(element: Element): void {
  const [names, style, ...states] = WATCHED.map((name) => element.getAttribute(name));
  news.styles.add(hash(`${names} ${style?.replace(/[-\d.]+/g, "")} ${states}`));
}

function take(records: MutationRecord[]): void {
  const restyled = new Set<Element>();
  for (const { target, addedNodes, attributeName } of records) {
    if (target instanceof SVGElement) continue;
    if (attributeName) restyled.add(target as Element);
    for (const root of addedNodes) {
      if (!(root instanceof HTMLElement) || !root.isConnected) continue;
      for (const each of [root, ...root.querySelectorAll(":not(svg *)")]) {
        came.set(each, step);
        news.parts.add(hash(`${each.localName} ${siteOf(each)}`));
        noteStyle(each);
      }
    }
  }
  for (const each of restyled) {
    changed.set(each, step);
    if (each !== document.documentElement) noteStyle(each);
  }
}

export function watchChanges(): void {
  observer.observe(document, { subtree: true, childList: true, attributeFilter: WATCHED });
}

/** A defect is withdrawn if using the page shows it to be meant: a banner is dismissed, or a text unfolds. */
export const withdrawIf = (key: string, test: () => boolean) => void doubts.set(key, test);

export function forgetNews(): void {
  news.parts.clear();
  news.styles.clear();
}

/** Ends a look at the page. */
export function layoutNews() {
  take(observer.takeRecords());
  step++;
  for (const [key, test] of doubts) if (test() && doubts.delete(key)) withdrawn.add(key);
  return { parts: [...news.parts], styles: [...news.styles], withdrawn: [...withdrawn] };
}
