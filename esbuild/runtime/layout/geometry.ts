// Rectangles, in the window's coordinates.
import { windowWidth } from "./width";

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const AXES = [
  { name: "x", start: "left", end: "right", size: "width", overflow: "overflowX" },
  { name: "y", start: "top", end: "bottom", size: "height", overflow: "overflowY" },
] as const;
export type Axis = (typeof AXES)[number];

export const widthOf = (rect: Rect) => Math.max(0, rect.right - rect.left);
export const heightOf = (rect: Rect) => Math.max(0, rect.bottom - rect.top);
export const lengthOf = (rect: Rect, axis: Axis) => Math.max(0, rect[axis.end] - rect[axis.start]);
export const areaOf = (rect: Rect) => widthOf(rect) * heightOf(rect);
export const windowRect = (): Rect => ({ left: 0, top: 0, right: windowWidth(), bottom: innerHeight });

export const intersection = (a: Rect, b: Rect): Rect => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const intersects = (a: Rect, b: Rect) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** How much of `part` lies in `whole`, from 0 to 1. */
export const shareIn = (part: Rect, whole: Rect) => areaOf(intersection(part, whole)) / (areaOf(part) || 1);

export const pointIn = (rect: Rect, across = 0.5, down = 0.5): [number, number] => [
  rect.left + widthOf(rect) * across,
  rect.top + heightOf(rect) * down,
];

/** A part of an element, wherever scrolling has taken the element since `was` was measured. */
export function follow(part: Rect, element: Element, was: Rect): Rect {
  const now = element.getBoundingClientRect();
  const [x, y] = [now.left - was.left, now.top - was.top];
  return { left: part.left + x, top: part.top + y, right: part.right + x, bottom: part.bottom + y };
}
