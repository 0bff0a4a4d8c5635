// Text that is drawn over other text.
import { lastChange } from "./changes";
import { colourOf } from "./colour";
import { isFaint } from "./contrast";
import { goesAway, isMeantToCover, layerOf } from "./covering";
import { type Defect, areOfOneLine, quoted } from "./defect";
import { type Rect, areaOf, follow, heightOf, intersection, intersects, widthOf } from "./geometry";
import { holdsWherever, stackAt } from "./hits";
import { type Box, POPUP, type Run, type Scene, unclipped } from "./scene";

const MOST_TRIED = 40;
/** Of the size of one text to that of the other. Beyond it, the larger is a backdrop. */
const MOST_UNLIKE = 3;
const CROWDED_DRAWING = 3;

const TEXT_FIELD = /^(text|search|email|tel|url|number)$/;

type Writing = Pick<Run, "box" | "text" | "fontSize" | "lines">;

interface Line {
  run: Writing;
  rect: Rect;
}

/** The first letters in each field, over which a prefix may have been put. */
function* fieldsIn(scene: Scene): Iterable<Writing> {
  for (const field of document.getElementsByTagName("input")) {
    const [box, text] = [scene.boxes.get(field), (field.value || field.placeholder).trim()];
    if (!box?.isShown || !text || !TEXT_FIELD.test(field.type)) continue;
    const { style, rect } = box;
    const shown = field.value ? style : getComputedStyle(field, "::placeholder");
    if (style.textAlign !== "start" || style.direction !== "ltr" || shown.opacity === "0" || !colourOf(shown.color)[3])
      continue;
    const fontSize = parseFloat(style.fontSize);
    const left = rect.left + field.clientLeft + parseFloat(style.paddingLeft);
    const middle = (rect.top + parseFloat(style.paddingTop) + rect.bottom - parseFloat(style.paddingBottom)) / 2;
    const right = Math.min(
      left + Math.min(text.length, 4) * fontSize * 0.5,
      rect.right - parseFloat(style.paddingRight),
    );
    yield {
      box,
      text,
      fontSize,
      lines: [{ left, right, top: middle - fontSize * 0.35, bottom: middle + fontSize * 0.35 }],
    };
  }
}

function* collisions(scene: Scene): Iterable<[Line, Line, Rect]> {
  const lines = [...scene.runs, ...fieldsIn(scene)]
    .flatMap((run) => run.lines.map((line) => ({ run, rect: unclipped(line, run.box) })))
    .filter((each) => areaOf(each.rect))
    .sort((a, b) => a.rect.top - b.rect.top);
  for (const [at, one] of lines.entries()) {
    for (let next = at + 1; lines[next]?.rect.top < one.rect.bottom; next++) {
      const other = lines[next];
      // A line that ends in an ellipsis is listed both with and without its end.
      if (!intersects(one.rect, other.rect) || (one.run === other.run && other.rect.top - one.rect.top < 1)) continue;
      const shared = intersection(one.rect, other.rect);
      const [small, large] = [one.run.fontSize, other.run.fontSize].sort((a, b) => a - b);
      const least = Math.min(small * 0.9, 0.8 * Math.min(widthOf(one.rect), widthOf(other.rect)));
      // The same words twice are a shadow or a fill.
      const isAnEcho =
        one.run !== other.run && one.run.text === other.run.text && widthOf(shared) > widthOf(one.rect) * 0.8;
      if (widthOf(shared) > least && heightOf(shared) > small * 0.25 && large < small * MOST_UNLIKE && !isAnEcho)
        yield [one, other, shared];
    }
  }
}

const isInk = (scene: Scene, { box }: Writing) =>
  box.opacity > 0.35 && colourOf(box.style.webkitTextFillColor)[3] > 0.35 && !isFaint(box) && !scene.isAnEffect(box);

/** Whether scrolling parts them, as it does a page from its header. It does not free the page of a menu. */
function canBeParted(one: Line, other: Line): boolean {
  const [a, b] = [one.run.box, other.run.box];
  if (a.pin === b.pin || [a, b].some((each) => each.element.closest(POPUP))) return false;
  const [loose, pinned] = a.pin ? [other, one] : [one, other];
  const { element, rect } = pinned.run.box;
  return !holdsWherever(loose.run.box, loose.rect, (where) => intersects(where, follow(pinned.rect, element, rect)));
}

const isPlacedByData = (boxes: Box[]) =>
  boxes.some(
    ({ element, floats }) =>
      floats && /\d/.test((element as HTMLElement).style.left + (element as HTMLElement).style.top),
  );

export function* overlapping(scene: Scene): Iterable<Defect> {
  const inDrawings = new Map<Element, number>();
  let tried = 0;
  for (const [one, other, shared] of collisions(scene)) {
    const [a, b] = [one.run.box, other.run.box];
    // A dialog lies over many lines, and needs no hit test to be known for what it is.
    const isOnAPanel = (top: Box, low: Box) =>
      lastChange(top.upTo(low)) > lastChange(low.upTo(top)) && top.upTo(low).some((each) => each.cover > 0.5);
    if (isOnAPanel(a, b) || isOnAPanel(b, a) || !isInk(scene, one.run) || !isInk(scene, other.run)) continue;
    if (++tried > MOST_TRIED) return;
    if (canBeParted(one, other)) continue;
    const stack = stackAt(scene, a, shared, b);
    if (!stack.includes(a) || !stack.includes(b)) continue;
    const [upper, lower] = stack.indexOf(a) < stack.indexOf(b) ? [one.run, other.run] : [other.run, one.run];
    const [top, low] = [upper.box, lower.box];
    const hides = (each: Box) => each.cover > 0.4 && !each.element.contains(low.element);
    if (stack.slice(0, stack.indexOf(top)).some((each) => hides(each) && !top.element.contains(each.element))) continue;
    const panel = stack.slice(stack.indexOf(top), stack.indexOf(low)).find(hides);
    const isMuchHidden = widthOf(shared) > lower.fontSize * 2 && heightOf(shared) > lower.fontSize * 0.4;
    if (panel && (!isMuchHidden || isMeantToCover(scene, panel, low))) continue;
    const drawing = top.element.closest("svg");
    if (drawing) inDrawings.set(drawing, (inDrawings.get(drawing) ?? 0) + 1);
    const apart = [...top.upTo(low), ...low.upTo(top)];
    const layer = layerOf(top, low);
    const isScattered = isPlacedByData(apart) && (Boolean(panel) || areOfOneLine(top.element, low.element));
    yield {
      code: "text-overlap",
      culprit:
        layer.element.querySelector(POPUP) ??
        (layer.floats ? layer : (apart.find((each) => each.floats) ?? low)).element,
      box: a,
      part: shared,
      facts: { what: quoted(upper.text), other: upper === lower ? "itself" : quoted(lower.text) },
      isSure: drawing ? inDrawings.get(drawing)! >= CROWDED_DRAWING : !isScattered,
      provesMeant: panel && goesAway(layer, low),
    };
  }
}
