// Charts, pictures, bars and panels that have come out with no height or no width, though nothing asked for that.
import { fiberOf, frameOf } from "../sites";
import { changedAt, cameAt } from "./changes";
import type { Defect } from "./defect";
import { AXES, type Axis } from "./geometry";
import { type Box, type Scene, isBehindALayer } from "./scene";

const CHART = ".recharts-responsive-container, .recharts-wrapper:not(.recharts-responsive-container *)";
const PICTURE = /^(img|canvas|video|iframe)$/;
const LEAST_OF_A_CHART = 12;

/** As it was asked for, before a percentage became pixels. */
const asked = ({ element }: Box, property: string) => String(element.computedStyleMap().get(property));
const isZero = (value: string) => /^(minmax\(0px, )?0(px|%|fr)?\)?$/.test(value);

function isShutOnPurpose(box: Box, axis: Axis): boolean {
  const tracks = axis.name === "x" ? "grid-template-columns" : "grid-template-rows";
  const isSmall = (value: string) => isZero(value) || /^[0-2](\.\d+)?(px|%)$/.test(value);
  return (
    [axis.size, `max-${axis.size}`, tracks].some((each) => isSmall(asked(box, each))) ||
    (box.element as HTMLElement).style.flexGrow === "0" ||
    changedAt(box.element) > cameAt(box.element)
  );
}

function kindOf(scene: Scene, box: Box, axis: Axis): string | undefined {
  const { element, style } = box;
  if (element.matches(CHART)) return "The chart";
  if (!frameOf(fiberOf(element)?.pendingProps) || box.rect[axis.size] >= 1) return;
  if (PICTURE.test(element.localName))
    return element.getAttribute(axis.size) === "0" && element.localName !== "canvas"
      ? undefined
      : `The <${element.localName}>`;
  if (style.backgroundImage.includes("url(")) return "The picture";
  const holds = (each: Element) => each.checkVisibility({ opacityProperty: true }) && each.textContent.trim();
  if (box.clips && [...element.children].some((each) => holds(each) || each.matches("img, canvas"))) return "The panel";
  // A bar is a coloured box whose length comes from data.
  const inline = (element as HTMLElement).style;
  const lengths = [inline.width, inline.height].filter(Boolean).map(parseFloat);
  const isABar = lengths.length && lengths.every((each) => each >= 3) && !scene.hasText(box) && box.cover > 0.1;
  return isABar ? "The bar" : undefined;
}

export function* sizeless(scene: Scene): Iterable<Defect> {
  for (const box of scene.boxes.values()) {
    const { element, rect } = box;
    if (Math.min(rect.width, rect.height) >= LEAST_OF_A_CHART || !(element instanceof HTMLElement)) continue;
    if (box.opacity < 0.05 || box.style.visibility !== "visible" || box.style.display === "contents") continue;
    const axis = AXES[rect.height <= rect.width ? 1 : 0];
    const what = kindOf(scene, box, axis);
    if (!what || isBehindALayer(box) || scene.isAnEffect(box)) continue;
    const flat = box.upTo(null).filter((each) => each.parent && each.rect[axis.size] < LEAST_OF_A_CHART);
    if (flat.some((each) => isShutOnPurpose(each, axis))) continue;
    // A chart fills what is around it, so that is what needs a size.
    const culprit = what === "The chart" && flat[1] === box.parent ? flat[1] : box;
    yield { code: "no-size", culprit: culprit.element, box, facts: { what, size: axis.size }, isSure: true };
  }
}
