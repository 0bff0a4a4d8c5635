// Controls that a click does not get to, and text under a bar that stays in place.
import { labelsOf } from "../controls";
import { ownHandler } from "../sites";
import { changedAt, lastChange, now } from "./changes";
import { CONTROL } from "./controls";
import { type Defect, areOfOneLine, nameOf, quoted, sample } from "./defect";
import { type Rect, areaOf, intersects, pointIn, shareIn, windowRect } from "./geometry";
import { bringIntoView, holdsWherever, scrollBack } from "./hits";
import { type Box, POPUP, type Scene, answersThePointer, isBehindALayer } from "./scene";

const MOST_TRIED = 120;
const AIMS = [0.5, 0.15, 0.85].flatMap((down) => [0.5, 0.12, 0.88].map((across) => [across, down]));
const NOTICE = `${POPUP}, [role=alert], [role=status], [aria-live], [aria-busy=true]`;
const SPINNER = "animate, animateTransform, progress, [role=progressbar], [role=status], [aria-busy=true]";
const HANDLERS = ["onClick", "onPointerDown", "onMouseDown", "onPointerMove", "onMouseMove", "onDrop"];

/** What was put there as one piece, of which `hit` is a part. */
export function layerOf(hit: Box, under: Box): Box {
  const above = hit.upTo(under);
  return above.findLast((each) => each.floats) ?? above.at(-1) ?? hit;
}

/** Whether one box is meant to lie over another: a menu, a dialog, a veil with a message, the top card of a pile. */
export function isMeantToCover(scene: Scene, hit: Box, under: Box): boolean {
  const [above, below] = [hit.upTo(under), under.upTo(hit)];
  if (!above.length) return !below.some((each) => Number(each.style.zIndex) < 0);
  if (!below.length || lastChange(above) > lastChange(below)) return true;
  if (areOfOneLine(above.at(-1)!.element, below.at(-1)!.element)) return true;
  if (above.some((each) => answersThePointer(each, "opacity"))) return true;
  if (!hit.isShown) return hit.element.matches("input, select, label");
  if (above.some((each) => each.element.matches(NOTICE) || scene.isMoving(each))) return true;
  const layer = layerOf(hit, under);
  const isFixed = layer.position === "fixed";
  const fills = shareIn(isFixed ? windowRect() : (layer.container ?? layer).rect, layer.rect) > 0.8;
  if (!fills) return false;
  const isInItsOwnLayer = isFixed && below.some((each) => each.position === "fixed" && each.parent === layer.parent);
  if (!isInItsOwnLayer && above.some((each) => ownHandler(each.element, ...HANDLERS))) return true;
  const saysSomething = (box: Box) =>
    scene.hasText(box) ||
    box.element.querySelector(`${CONTROL}, ${SPINNER}`) ||
    box.element.getAnimations({ subtree: true }).length;
  const isItsPanel = (box: Box) =>
    box.position === layer.position && !below.includes(box) && intersects(box.rect, layer.rect) && saysSomething(box);
  const beside = [...layer.element.parentElement!.children].flatMap((each) => scene.boxes.get(each) ?? []);
  return above.some((each) => each.cover > 0.05) && Boolean(saysSomething(layer) || beside.some(isItsPanel));
}

/** Whether the layer has since been dismissed, while what it covered has stayed. */
export function goesAway(layer: Box, under: Box): () => boolean {
  const since = now();
  const [above, below] = [layer.element, under.element];
  const hasMoved = () =>
    changedAt(above) >= since && !intersects(above.getBoundingClientRect(), below.getBoundingClientRect());
  return () => below.checkVisibility() && (!above.checkVisibility({ opacityProperty: layer.isShown }) || hasMoved());
}

function defectOf(what: string, under: Box, hit: Box, part?: Rect): Defect {
  const layer = layerOf(hit, under);
  // A panel over much of a phone's screen is a drawer, which closes.
  const isADrawer =
    layer.isShown && layer.cover > 0.5 && innerWidth < 600 && areaOf(layer.rect) > areaOf(windowRect()) * 0.4;
  const isPlacedByData = /\d/.test((layer.element as HTMLElement).style.left);
  return {
    code: "covered",
    culprit: layer.element.contains(under.element) ? under.element : layer.element,
    box: under,
    part,
    facts: { what, other: layer.isShown ? nameOf(layer.element) : `an invisible <${layer.element.localName}>` },
    isSure: !isADrawer && !(isPlacedByData && layer.position === "absolute"),
    provesMeant: goesAway(layer, under),
  };
}

/** What takes every click that is aimed at a part of a box, however the page is scrolled. */
function obstacleTo(scene: Scene, box: Box, part: Rect, isItself: (hit: Element) => boolean): Box | undefined {
  const hitAt = (where: Rect, [across, down] = AIMS[0]) => document.elementFromPoint(...pointIn(where, across, down));
  const isFree = (hit: Element | null) => Boolean(hit && isItself(hit));
  if (isFree(hitAt(part))) return;
  const first = hitAt(bringIntoView(box, part));
  scrollBack();
  const hit = scene.boxOf(first);
  if (!hit || isFree(first) || isMeantToCover(scene, hit, box) || scene.isAnEffect(box)) return;
  // What a container cuts off is not covered by what lies beside that container.
  const isCutOff = (where: Rect) =>
    box.containers.some((each) => each.clips && shareIn(where, each.element.getBoundingClientRect()) < 0.5);
  const isBlocked = (where: Rect) => !isCutOff(where) && !AIMS.some((aim) => isFree(hitAt(where, aim)));
  return holdsWherever(box, part, isBlocked) ? hit : undefined;
}

export function* covered(scene: Scene, controls: Box[]): Iterable<Defect> {
  const boxes = [...scene.boxes.values()];
  const floating = boxes.filter((each) => each.floats);
  const bars = floating.filter((each) => each.position === "fixed" && each.cover > 0.8);
  const isNearAFloat = ({ rect }: Box) => bars.length || floating.some((each) => intersects(each.rect, rect));
  const suspects = controls.filter((each) => intersects(each.rect, windowRect()) || isNearAFloat(each));
  const told = new Set<Element>();
  for (const box of sample(suspects, (each) => each.element).slice(-MOST_TRIED)) {
    const { element } = box;
    const isItself = (hit: Element) =>
      [element, ...labelsOf(element)].some((each) => each.contains(hit)) ||
      // A button that only dresses a card whose whole face is a link.
      (element.matches("button:not(form *)") && !ownHandler(element, "onClick") && Boolean(hit.closest("a[href]")));
    const hit = !isBehindALayer(box) && obstacleTo(scene, box, element.getClientRects()[0] ?? box.rect, isItself);
    if (!hit) continue;
    const defect = defectOf(nameOf(element), box, hit);
    told.add(defect.culprit);
    yield defect;
  }
  if (!bars.length) return;
  // Only at the two ends of the page can a bar not be scrolled clear of.
  const inFlow = scene.runs.filter((run) => run.lines.length && !run.box.pin && !isBehindALayer(run.box));
  for (const { box, lines, text } of [...inFlow.slice(0, 3), ...inFlow.slice(-3)]) {
    const isClear = (hit: Element) => !bars.some((bar) => bar.element.contains(hit));
    const hit = obstacleTo(scene, box, lines[0], isClear);
    if (hit && !told.has(layerOf(hit, box).element)) yield defectOf(quoted(text), box, hit, lines[0]);
  }
}
