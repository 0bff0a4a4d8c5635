// The controls that a person sees and expects to work.
import { isDisabled } from "../controls";
import { ownHandler } from "../sites";
import type { Box, Scene } from "./scene";

const ROLES = "button tab link checkbox switch radio option combobox slider menuitem menuitemcheckbox menuitemradio";
export const CONTROL = `button, a[href], input, select, textarea, summary, ${ROLES.replace(/\w+ ?/g, (role) => `[role=${role.trim()}],`).slice(0, -1)}`;
const SMALLEST = 6;

export function controlsIn(scene: Scene): Box[] {
  const marked = new Set(document.querySelectorAll(CONTROL));
  const isControl = (element: Element) =>
    marked.has(element) || (ownHandler(element, "onClick") && element.textContent && !element.querySelector(CONTROL));
  return [...scene.boxes.values()].filter(
    (box) =>
      isControl(box.element) &&
      box.isShown &&
      Math.min(box.rect.width, box.rect.height) >= SMALLEST &&
      box.style.pointerEvents !== "none" &&
      !isDisabled(box.element),
  );
}
