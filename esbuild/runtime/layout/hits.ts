// Hit tests, wherever a person could scroll to. The page hears nothing of them.
import { type Rect, follow, pointIn, shareIn, windowRect } from "./geometry";
import type { Box, Scene } from "./scene";

const { scrollTo } = Element.prototype;
const scrolled = new Map<Element, [left: number, top: number]>();
const everythingHit = new CSSStyleSheet();
everythingHit.replaceSync("*{pointer-events:auto!important}");

export const scrolls = (overflow: string) => overflow === "auto" || overflow === "scroll";

function scrollBy(element: Element, x: number, y: number): void {
  const { scrollLeft, scrollTop } = element;
  if (!scrolled.has(element)) scrolled.set(element, [scrollLeft, scrollTop]);
  Reflect.apply(scrollTo, element, [{ left: scrollLeft + x, top: scrollTop + y, behavior: "instant" }]);
}

export function scrollBack(): void {
  for (const [element, [left, top]] of scrolled) Reflect.apply(scrollTo, element, [{ left, top, behavior: "instant" }]);
  scrolled.clear();
}

/** Scrolls a part of a box as near as it goes to that share of the window's width and height, and says where it is. */
export function bringIntoView(box: Box, part: Rect, share = 0.5): Rect {
  const where = () => follow(part, box.element, box.rect);
  const move = (element: Element, port: Rect, across: boolean, down: boolean) => {
    const [[x, y], [toX, toY]] = [pointIn(where()), pointIn(port, share, share)];
    scrollBy(element, across ? x - toX : 0, down ? y - toY : 0);
  };
  const { containers } = box;
  for (const { element, style } of containers.filter((each) => each.clips))
    move(element, element.getBoundingClientRect(), scrolls(style.overflowX), scrolls(style.overflowY));
  if (containers.at(-1)!.position !== "fixed") move(document.documentElement, windowRect(), true, true);
  return where();
}

/** Whether it holds however the page is scrolled. A bar that stays in place is in the way only then. */
export function holdsWherever(box: Box, part: Rect, test: (where: Rect) => boolean): boolean {
  const holds = [0.5, 0.2, 0.8].every((share) => test(bringIntoView(box, part, share)));
  scrollBack();
  return holds;
}

/** The boxes that are drawn in the middle of a part of a box, from the top down. `other` has text there too. */
export function stackAt(scene: Scene, box: Box, part: Rect, other = box): Box[] {
  addSheet(everythingHit);
  const elements = document.elementsFromPoint(...pointIn(bringIntoView(box, part)));
  scrollBack();
  // A drawing is hit by its shapes, and not by the empty space around them.
  const drawn = elements.filter((each) => each.localName !== "svg");
  const stack = [...new Set(drawn.flatMap((each) => scene.boxOf(each) ?? []))];
  // Text that spills out of its box is not listed. It is drawn over all that is not positioned.
  for (const spilt of [box, other]) {
    if (stack.includes(spilt) || shareIn(part, spilt.rect) > 0.5) continue;
    const below = stack.findIndex((each) => each.upTo(spilt).every(({ position }) => position === "static"));
    stack.splice(below < 0 ? stack.length : below, 0, spilt);
  }
  return stack;
}

export const endHitTests = () => removeSheet(everythingHit);

export function addSheet(sheet: CSSStyleSheet): void {
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
}

export function removeSheet(sheet: CSSStyleSheet): void {
  const at = document.adoptedStyleSheets.indexOf(sheet);
  if (at >= 0) document.adoptedStyleSheets.splice(at, 1);
}
