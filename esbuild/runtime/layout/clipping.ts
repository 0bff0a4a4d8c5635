// Text and controls beyond an edge that no scrolling gets past.
import { cameAt, changedAt, laidOutAt, lastChange, now } from "./changes";
import { CONTROL } from "./controls";
import { type Defect, nameOf, quoted } from "./defect";
import { AXES, type Axis, type Rect, intersects, lengthOf, shareIn, windowRect } from "./geometry";
import { scrolls } from "./hits";
import { type Box, type Scene, answersThePointer, innerRect, isBehindALayer } from "./scene";

const LEAST_OF_A_CONTROL = 0.3;
const LEAST_OF_A_LINE_S_HEIGHT = 0.6;
const LARGEST_PLAIN_TEXT = 56;

interface Cut {
  /** Null is the window. */
  by: Box | null;
  port: Rect;
  axis: Axis;
  isAtStart: boolean;
}

/** How far what is in it can be scrolled back, and on. */
function travelOf(element: Element, style: CSSStyleDeclaration, axis: Axis): [back: number, on: number] {
  const [at, most] =
    axis.name === "x"
      ? [element.scrollLeft, element.scrollWidth - element.clientWidth]
      : [element.scrollTop, element.scrollHeight - element.clientHeight];
  const isReversed =
    axis.name === "x"
      ? (style.direction === "rtl") !== (style.flexDirection === "row-reverse")
      : style.flexDirection === "column-reverse";
  return isReversed ? [most + at, -at] : [at, most - at];
}

/** A modal layer locks the page both ways, for a while. */
function windowScrolls(axis: Axis): boolean {
  const isLocked = (style: CSSStyleDeclaration) => /hidden|clip/.test(style.overflowX) && style.overflow.includes(" ");
  return (
    axis.name === "y" || ![document.documentElement, document.body].map((each) => getComputedStyle(each)).some(isLocked)
  );
}

/** The first edge that takes more of a part than `mayLose`, from the first of `containers` outwards. */
function cutOf(part: Rect, containers: Box[], isFixed: boolean, axis: Axis, mayLose: number): Cut | undefined {
  let [start, end] = [part[axis.start], part[axis.end]];
  // How far scrolling can move it, towards the start and towards the end.
  let [back, on] = [0, 0];
  for (const by of [...containers.filter((each) => each.clips), null]) {
    if (by?.style[axis.overflow] === "visible") continue;
    const port = by ? innerRect(by) : windowRect();
    const [from, to] = [port[axis.start], port[axis.end]];
    if (start >= from && end <= to) continue;
    if (by ? scrolls(by.style[axis.overflow]) : !isFixed && windowScrolls(axis)) {
      const scroller = by?.element ?? document.documentElement;
      const travel = travelOf(scroller, by?.style ?? getComputedStyle(scroller), axis);
      [back, on] = [back + travel[0], on + travel[1]];
    }
    const [before, beyond] = [from - start - back, end - on - to];
    if (Math.max(before, 0) + Math.max(beyond, 0) > mayLose) return { by, port, axis, isAtStart: before > beyond };
    const shift = end > to ? -Math.min(on, end - to) : Math.min(back, from - start);
    [start, end, back, on] = [Math.max(start + shift, from), Math.min(end + shift, to), back - shift, on + shift];
  }
}

/** Whether the code slides it along that axis. Half its own size back is how a box is centred. */
function slides({ element, style, rect, parent }: Box, axis: Axis): boolean {
  const inline = (element as HTMLElement).style;
  const given = `${inline.transform} ${inline.translate}`;
  const isCentred = /-50%/.test(given) && style.position !== "static";
  const isATrackAtRest = axis.name === "x" && given.includes("none") && parent?.clips && style.display === "flex";
  if (isATrackAtRest || (!isCentred && /\d/.test(given))) return true;
  if (inline.getPropertyValue(`margin-${axis.start}`).startsWith("-") || inline[axis.start].startsWith("-"))
    return true;
  const own = style.translate.split(/ (?![^(]*\))/)[axis.name === "x" ? 0 : 1] ?? "none";
  const moved = new DOMMatrix(style.transform)[axis.name === "x" ? "e" : "f"];
  return !/^(none|0px|0%|-50%)$/.test(own) || (Math.abs(moved) > 1 && Math.abs(moved + rect[axis.size] / 2) > 1);
}

/** Whether a gradient lies over the edge, to say that there is more. */
function fadesOut(scene: Scene, by: Box): boolean {
  const isFade = (style: CSSStyleDeclaration) =>
    style.position === "absolute" && /gradient/.test(style.backgroundImage);
  const near = [...by.element.children, ...(by.element.parentElement?.children ?? [])];
  return (
    [by, by.parent!].some(({ element }) => isFade(getComputedStyle(element, "::after"))) ||
    near.some((each) => {
      const box = scene.boxes.get(each);
      return box && isFade(box.style) && intersects(box.rect, by.rect) && shareIn(by.rect, box.rect) < 0.9;
    })
  );
}

function isMeant(scene: Scene, box: Box, { by, port, axis }: Cut): boolean {
  const within = box.upTo(by).filter((each) => each.parent);
  const all = by ? [...within, by] : within;
  if (scene.isAnEffect(box) || isBehindALayer(box) || within.some((each) => slides(each, axis))) return true;
  const isTruncated = ({ style, clips }: Box) =>
    clips && (style.webkitLineClamp !== "none" || (axis.name === "x" && style.textOverflow !== "clip"));
  if (all.some(isTruncated) || (by && fadesOut(scene, by))) return true;
  if (all.some((each) => answersThePointer(each, "w|h|max-w|max-h|flex|grow|overflow|whitespace"))) return true;
  // It was folded away after it came.
  if (by && changedAt(by.element) > cameAt(box.element)) return true;
  // It is parked outside, like a drawer or a skip link. What a click has just opened is not.
  const parked = within.findLast((each) => each.floats && shareIn(each.rect, port) < 0.1);
  if (parked && !(by && isNew(parked, by))) return true;
  // It is a slide that waits for its turn.
  const isASlide = ({ rect, element }: Box) =>
    Math.abs(rect[axis.size] - lengthOf(port, axis)) < 2 &&
    shareIn(rect, port) < 0.02 &&
    element.previousElementSibling;
  return Boolean(by) && axis.name === "x" && within.some(isASlide);
}

const isNew = (box: Box, around: Box) =>
  laidOutAt(box.element) > laidOutAt(around.element) && changedAt(box.element) < laidOutAt(box.element);

/** The rest may be there for those who ask, or be what is oldest in a log. */
function isDoubtful(box: Box, { by, axis, isAtStart }: Cut): boolean {
  const around = by?.element.parentElement;
  const size = (by?.element as HTMLElement | undefined)?.style[axis.size] ?? "";
  const isSizedByData = size && size !== "100%" && (size.endsWith("%") || by?.floats);
  const isATeaser =
    axis.name === "y" && by?.style.maxHeight !== "none" && by?.element.nextElementSibling?.matches("a, button");
  return Boolean(
    isSizedByData ||
    (isATeaser && !box.element.matches(CONTROL)) ||
    box.element instanceof SVGElement ||
    box.style.pointerEvents === "none" ||
    box.element
      .closest("[title]")
      ?.getAttribute("title")
      ?.includes(box.element.textContent.trim() || "\0") ||
    around?.querySelector(":scope > [aria-expanded=false]:not([aria-haspopup])") ||
    (by && axis.name === "y" && isAtStart && /end|reverse/.test(by.style.justifyContent + by.style.flexDirection)),
  );
}

/** Whether the code has since moved or unfolded what held it, so that it shows. */
function comesIntoView(box: Box, { by }: Cut): () => boolean {
  const [since, holders] = [
    now(),
    by ? [...box.upTo(by).slice(1).slice(-1), by] : box.upTo(null).filter((each) => each.floats),
  ];
  const offset = () => (by ? by.element.scrollLeft + by.element.scrollTop : 0);
  const was = offset();
  return () =>
    box.element.isConnected &&
    (offset() !== was ||
      (lastChange(holders) >= since &&
        shareIn(box.element.getBoundingClientRect(), by?.element.getBoundingClientRect() ?? windowRect()) > 0.95));
}

function defectOf(code: Defect["code"], box: Box, what: string, cut: Cut): Defect {
  const outermost = box.containers.at(-1)!;
  const culprit = cut.by ?? (outermost.floats ? outermost : box);
  return {
    code,
    culprit: culprit.element,
    box: culprit,
    facts: { what, edge: cut.axis[cut.isAtStart ? "start" : "end"], of: cut.by ? "its container" : "the window" },
    isSure: !isDoubtful(box, cut),
    provesMeant: comesIntoView(box, cut),
  };
}

/** One for each box that cuts something off, and a control before a text. */
export function* clipped(scene: Scene, controls: Box[]): Iterable<Defect> {
  const told = new Set<Box | null>();
  const isNews = (box: Box, cut: Cut) => !told.has(cut.by) && !isMeant(scene, box, cut);
  for (const box of controls) {
    const { containers, rect } = box;
    const isFixed = containers.at(-1)!.position === "fixed";
    for (const axis of AXES) {
      const size = rect[axis.size];
      const cut = cutOf(rect, containers.slice(1), isFixed, axis, size - Math.min(size * LEAST_OF_A_CONTROL, 24));
      if (!cut || !isNews(box, cut)) continue;
      const defect = defectOf("out-of-reach", box, nameOf(box.element), cut);
      if (defect.isSure) told.add(cut.by);
      yield defect;
    }
  }
  for (const run of scene.runs) {
    const { box, lines, fontSize } = run;
    const { containers } = box;
    const isFixed = containers.at(-1)!.position === "fixed";
    // A numeral that bleeds off a card is an ornament.
    if (fontSize > LARGEST_PLAIN_TEXT && (box.floats || box.parent?.floats || run.text.length < 4)) continue;
    for (const [line, axis] of lines.flatMap((each) => AXES.map((way) => [each, way] as const))) {
      const size = lengthOf(line, axis);
      const mayLose = axis.name === "x" ? Math.min(fontSize, size * 0.4) : size * (1 - LEAST_OF_A_LINE_S_HEIGHT);
      const cut = cutOf(line, containers, isFixed, axis, mayLose);
      if (!cut) continue;
      if (isNews(box, cut)) {
        const defect = defectOf("text-cut-off", box, quoted(run.text), cut);
        if (defect.isSure) told.add(cut.by);
        yield defect;
      }
      break;
    }
  }
}
