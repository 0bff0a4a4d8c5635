// Declarations that the browser throws away: in a style, in a class with a value in brackets, or in a drawing.
import { fiberOf, frameOf } from "../sites";
import { type Defect, sample } from "./defect";
import type { Box, Scene } from "./scene";

const SHAPES = ":is(path, rect, circle, ellipse, line, polygon, polyline):is([fill], [stroke]):not(defs *)";
const INNERMOST_VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/;
const DECLARATION = /([\w-]+)\s*:\s*([^;{}]+)[;}]/g;
const MOST_VARIABLES = 30;

type Declaration = [property: string, value: string, written: string];

/** Why the browser has no use for it. A property that it does not know may be meant for another browser. */
function faultOf(element: Element, property: string, value: string): string | undefined {
  if (property.startsWith("-") || !CSS.supports(property, "initial") || /-(moz|ms|o)-|--tw-/.test(value)) return;
  let resolved = value.replace(/!important/, "");
  for (let count = 0, found; count < MOST_VARIABLES && (found = INNERMOST_VARIABLE.exec(resolved)); count++) {
    const [whole, name, fallback] = found;
    const given = getComputedStyle(element).getPropertyValue(name) || fallback;
    if (given === undefined) return `nothing defines ${name}`;
    resolved = resolved.replace(whole, () => given);
  }
  if (!CSS.supports(property, resolved)) return `${resolved.trim()} is no value of ${property}`;
}

function* inStyle(style: object): Iterable<Declaration> {
  for (const [name, value] of Object.entries(style)) {
    const property = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (typeof value === "string" && value.trim()) yield [property, value, `${property}: ${value}`];
  }
}

const ofClasses = new Map<string, Declaration[]>();

/** From the sheet's text, since the parsed sheet has lost them. A class with a variant may not apply now. */
function* inClasses(element: Element, css: string): Iterable<Declaration> {
  for (const name of element.classList) {
    if (!/^[\w-]*[[(]/.test(name) || /[\])]:/.test(name)) continue;
    if (!ofClasses.has(name)) {
      const start = css.indexOf(`.${CSS.escape(name)} {`);
      const body = start < 0 ? "" : css.slice(css.indexOf(" {", start), css.indexOf("}", start) + 1);
      ofClasses.set(
        name,
        [...body.matchAll(DECLARATION)].map(([, property, value]) => [property, value, name]),
      );
    }
    yield* ofClasses.get(name)!;
  }
}

/** Whether something is not drawn, or not laid out, for want of it. */
function hurts(scene: Scene, box: Box, property: string): boolean {
  const isBare = !scene.hasText(box) && !box.element.childElementCount;
  if (property.startsWith("background")) return box.cover === 0 && (isBare || box.floats);
  return /^(width|height)$/.test(property) ? isBare : property === "grid-template-columns";
}

export function* discarded(scene: Scene, css: string): Iterable<Defect> {
  const styled = [...document.querySelectorAll("[class*='['], [class*='(']")].flatMap(
    (each) => scene.boxes.get(each) ?? [],
  );
  const written = [...scene.boxes.values()].filter(({ element }) => fiberOf(element)?.pendingProps?.style);
  for (const box of new Set([
    ...sample(styled, (each) => each.element, 1),
    ...sample(written, (each) => each.element, 8),
  ])) {
    const { element } = box;
    // What a library writes is its own affair. Its caller's props are on the way up.
    const given: any[] = [];
    for (let fiber = fiberOf(element); fiber && (!given.length || typeof fiber.type !== "string"); fiber = fiber.return)
      given.push(frameOf(fiber.pendingProps) ? fiber.pendingProps : {});
    const own = given.filter((props) => frameOf(props)?.[0] === 0);
    if (!own.length || !box.isShown) continue;
    const style = fiberOf(element).pendingProps.style ?? {};
    const classes = own.map((props) => props.className).join(" ");
    const declarations = [
      ...inStyle(
        Object.fromEntries(
          Object.entries(style).filter(([name, value]) => own.some((props) => props.style?.[name] === value)),
        ),
      ),
      ...[...inClasses(element, css)].filter(([, , name]) => classes.includes(name)),
    ];
    for (const [property, value, what] of declarations) {
      const why = faultOf(element, property, value);
      if (why)
        yield { code: "invalid-css", culprit: element, box, facts: { what, why }, isSure: hurts(scene, box, property) };
    }
  }
  const tried = new Set<string>();
  for (const shape of document.querySelectorAll(SHAPES)) {
    for (const property of ["fill", "stroke"]) {
      const value = shape.getAttribute(property);
      const what = `${property}="${value}"`;
      if (!value || tried.has(what) || !tried.add(what)) continue;
      const [why, box] = [faultOf(shape, property, value), scene.boxOf(shape)];
      // A class may paint it all the same.
      const isUnpainted = () => /^(none|rgb\(0, 0, 0\))$/.test(getComputedStyle(shape).getPropertyValue(property));
      if (why && box?.isShown && shape.checkVisibility() && isUnpainted()) {
        const isOnlyAnOutline =
          property === "stroke" && !/^(none|transparent)$/.test(shape.getAttribute("fill") ?? "none");
        yield { code: "invalid-css", culprit: shape, box, facts: { what, why }, isSure: !isOnlyAnOutline };
      }
    }
  }
}
