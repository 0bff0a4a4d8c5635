// Text that is all but the colour of what is behind it. What is merely hard to read is for axe.
import { type Colour, colourOf, contrastOf, distanceOf, hexOf, luminanceOf, over, stopsOf } from "./colour";
import { type Defect, nameOf, quoted, sample } from "./defect";
import { type Rect, areaOf, shareIn } from "./geometry";
import { stackAt } from "./hits";
import { type Box, PICTURE, type Scene, isBehindALayer } from "./scene";

const MOST_TRIED = 40;
const FIELD = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file])";
const DISABLED = ":disabled, [aria-disabled=true], [data-disabled]:not([data-disabled=false])";
const A_PHRASE = 12;
const LARGEST_PLAIN_TEXT = 44;
/** Colours this far apart can be told by their hue. */
const OTHER_HUE = 130;

const inkOf = ({ element, style }: Box) =>
  colourOf(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);

function canvasColour(): Colour {
  const { backgroundColor, colorScheme } = getComputedStyle(document.documentElement);
  return over(colourOf(backgroundColor), colorScheme === "dark" ? [18, 18, 18, 1] : [255, 255, 255, 1]);
}

/** The colours that boxes make together, from the top down. Null where there is a picture. */
function backdropOf(stack: Box[], own: Box): Colour[] | null {
  const [box, ...rest] = stack;
  if (!box) return [canvasColour()];
  const { backgroundColor, backgroundImage } = box.style;
  if (PICTURE.test(box.element.localName) || backgroundImage.includes("url(")) return null;
  const colour = colourOf(backgroundColor);
  const opacity = box.element.contains(own.element) ? 1 : box.opacity;
  const below =
    colour[3] * opacity === 1 ? [colour] : backdropOf(rest, own)?.map((each) => over(colour, each, opacity));
  if (!below || backgroundImage === "none") return below ?? null;
  const stops = stopsOf(backgroundImage);
  return stops.length ? below.flatMap((each) => stops.map((stop) => over(stop, each, opacity))).slice(0, 64) : null;
}

/** The best that the text comes off, wherever on a gradient it may be. */
function reading(box: Box, stack: Box[]) {
  const readings = backdropOf(stack, box)?.map((ground) => {
    const ink = over(inkOf(box), ground);
    return { ink, ground, ratio: contrastOf(ink, ground) };
  });
  return readings?.reduce((best, each) => (each.ratio > best.ratio ? each : best));
}

const ancestorsOf = (box: Box) => box.upTo(null).filter((each) => each.element.localName !== "svg");

export const isFaint = (box: Box) => {
  const seen = reading(box, ancestorsOf(box));
  return Boolean(seen && seen.ratio < 1.6 && seen.ratio > 1.02);
};

/** The ratio flatters dark pairs. A pale word or numeral is often meant to recede, and a pale sentence seldom. */
const leastRatio = (ground: Colour, text: string) =>
  (luminanceOf(ground) < 0.05 ? [1.5, 2] : [1.3, 1.5])[Number(text.length >= A_PHRASE)];

function isDrawnOtherwise(box: Box, stack: Box[]): boolean {
  const { textShadow, webkitTextStrokeWidth, stroke } = box.style;
  const isPainted = (style: CSSStyleDeclaration) =>
    style.content !== "none" && (style.backgroundImage !== "none" || colourOf(style.backgroundColor)[3] > 0);
  const mixes = ({ style, element }: Box) =>
    style.mixBlendMode !== "normal" ||
    style.filter !== "none" ||
    /inset/.test(style.boxShadow.replaceAll(/rgba\(0, 0, 0, 0\)[^,]*/g, "")) ||
    ["::before", "::after"].some((pseudo) => isPainted(getComputedStyle(element, pseudo)));
  const seen = stack.slice(0, stack.findIndex((each) => each.cover === 1) + 1 || undefined);
  const isOutlined = webkitTextStrokeWidth !== "0px" || (box.element instanceof SVGElement && stroke !== "none");
  return textShadow !== "none" || isOutlined || seen.some(mixes);
}

/** Text in the very colour of a bar of its own, to be revealed. */
function isBlackedOut(box: Box, ratio: number): boolean {
  const bar = [box, box.parent!].find((each) => each?.cover === 1);
  if (
    !bar ||
    ratio > 1.02 ||
    contrastOf(inkOf(box), backdropOf(ancestorsOf(bar).slice(1), bar)?.[0] ?? inkOf(box)) < 1.2
  )
    return false;
  return (
    bar.style.userSelect === "none" ||
    bar.element.matches("p *, span, mark, [aria-label], [aria-expanded], [aria-pressed], [title], [class*='hover:']")
  );
}

interface Writing {
  box: Box;
  text: string;
  what: string;
  where(): Rect | undefined;
}

function writingsIn(scene: Scene): Writing[] {
  const fields = [...document.querySelectorAll<HTMLInputElement>(FIELD)].flatMap((field) => {
    const box = scene.boxes.get(field);
    const what = `What is entered in ${nameOf(field)}`;
    return box?.isShown && !field.readOnly ? [{ box, text: what, what, where: () => box.rect }] : [];
  });
  const texts = sample(scene.runs, (run) => run.box.element, 6).map((run) => ({
    box: run.box,
    text: run.text,
    what: quoted(run.text),
    where: () => run.lines[0],
  }));
  return [...texts, ...fields];
}

export function* unreadable(scene: Scene): Iterable<Defect> {
  const panels = [...scene.boxes.values()].filter((each) => each.position === "absolute" && each.cover > 0.5);
  let tried = 0;
  for (const { box, text, what, where } of writingsIn(scene)) {
    if (inkOf(box)[3] < 0.05 || box.opacity < 0.6) continue;
    const isPoor = (seen: ReturnType<typeof reading>) => seen && seen.ratio < leastRatio(seen.ground, text);
    const isBehind = (panel: Box) =>
      !panel.element.contains(box.element) &&
      panel.parent?.element.contains(box.element) &&
      shareIn(box.rect, panel.rect) > 0.9;
    if (!isPoor(reading(box, ancestorsOf(box))) && !panels.some(isBehind)) continue;
    const part = where();
    if (!part || !areaOf(part) || box.element.closest(DISABLED) || isBehindALayer(box) || scene.isAnEffect(box))
      continue;
    if (++tried > MOST_TRIED) return;
    const hits = stackAt(scene, box, part);
    const at = hits.indexOf(box);
    if (at < 0 || hits.slice(0, at).some((each) => each.cover > 0.3 && !box.element.contains(each.element))) continue;
    // The body's background is the whole window's, wherever the body ends.
    const stack = [...new Set([...hits.slice(at), scene.boxes.get(document.body)!])];
    const seen = reading(box, stack);
    if (!seen || !isPoor(seen) || isDrawnOtherwise(box, stack) || isBlackedOut(box, seen.ratio)) continue;
    const { fontSize, userSelect, pointerEvents, textDecorationLine } = box.style;
    const isAWatermark =
      parseFloat(fontSize) > LARGEST_PLAIN_TEXT && (text.length < 5 || box.closest((each) => each.floats));
    const recedes =
      isAWatermark ||
      pointerEvents === "none" ||
      textDecorationLine.includes("line-through") ||
      (userSelect === "none" && text.length < 4);
    if (isAWatermark && seen.ratio > 1.02) continue;
    const surface = stack.find((each) => each.cover > 0.5);
    yield {
      code: "unreadable-text",
      culprit: box.element,
      box,
      part,
      facts: {
        what,
        ink: hexOf(seen.ink),
        ground: hexOf(seen.ground),
        ratio: seen.ratio.toFixed(1),
      },
      surface: surface?.parent ? surface.style : undefined,
      isSure: distanceOf(seen.ink, seen.ground) < OTHER_HUE && !(recedes && seen.ratio > 1.02),
    };
  }
}
