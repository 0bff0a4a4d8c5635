// The page as boxes and lines of text, read once for all the rules. What few of them need is read when it is asked for.
import { laidOutAt } from "./changes";
import { colourOf } from "./colour";
import { type Rect, intersection } from "./geometry";

const MOST_BOXES = 4000;
const FAINTEST = 0.05;
const UNREAD = /^(script|style|template|noscript|option|optgroup|datalist)$/;
const WITHOUT_TEXT = /^(textarea|select|canvas|video|audio|iframe|object|math)$/;
const NEVER_CLIPS = /^(inline|contents|table-row|table-\w+-group)$/;
const READABLE = /[\p{L}\p{N}]/u;
export const PICTURE = /^(img|svg|canvas|video|iframe|picture|object)$/;
export const POPUP =
  "dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]";

export class Box {
  readonly style: CSSStyleDeclaration;
  readonly position: string;
  /** With that of its ancestors. */
  readonly opacity: number;
  readonly clips: boolean;
  /** It is, or is in, a box of no size that cuts off what it holds. */
  readonly isCollapsed: boolean;
  #rect?: DOMRect;
  #container?: Box | null;

  constructor(
    readonly element: Element,
    readonly parent: Box | null,
  ) {
    const style = (this.style = getComputedStyle(element));
    this.position = style.position;
    this.opacity = Number(style.opacity) * (parent?.opacity ?? 1);
    // What the body says of overflow holds for the window.
    this.clips = parent !== null && style.overflow !== "visible" && !NEVER_CLIPS.test(style.display);
    const isShut = this.clips && Math.min(this.rect.width, this.rect.height) <= 2;
    this.isCollapsed = isShut || Boolean(this.container?.isCollapsed);
  }

  get rect(): DOMRect {
    return (this.#rect ??= this.element.getBoundingClientRect());
  }

  get floats(): boolean {
    return this.position === "absolute" || this.position === "fixed";
  }

  get isShown(): boolean {
    return this.opacity >= FAINTEST && !this.isCollapsed && this.style.visibility === "visible";
  }

  /** The next box out that can cut it off or scroll it. Null is the window. */
  get container(): Box | null {
    if (!this.floats) return this.parent;
    if (this.#container === undefined) {
      const holds = (each: Box) => holdsFixed(each.style) || (this.position !== "fixed" && each.position !== "static");
      this.#container = this.element.matches(":modal, :popover-open") ? null : (this.parent?.closest(holds) ?? null);
    }
    return this.#container;
  }

  /** Itself and its containers, from the inside out. */
  get containers(): Box[] {
    const found: Box[] = [this];
    for (let at = this.container; at; at = at.container) found.push(at);
    return found;
  }

  /** The box that keeps it in place while the page scrolls. */
  get pin(): Box | undefined {
    return this.closest((each) => each.position === "sticky" || (each.position === "fixed" && !each.container));
  }

  /** How much it hides of what is behind it, from 0 to 1. */
  get cover(): number {
    const { backgroundColor, backgroundImage, backdropFilter } = this.style;
    const isFilled = backgroundImage !== "none" || backdropFilter !== "none" || PICTURE.test(this.element.localName);
    return (isFilled ? 1 : colourOf(backgroundColor)[3]) * this.opacity;
  }

  closest(test: (box: Box) => unknown): Box | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  /** Itself and its ancestors, as far as the first that holds `other`, which is left out. */
  upTo(other: Box | null): Box[] {
    return other && this.element.contains(other.element) ? [] : [this, ...(this.parent?.upTo(other) ?? [])];
  }
}

const holdsFixed = (style: CSSStyleDeclaration) =>
  [style.transform, style.translate, style.scale, style.rotate, style.filter, style.backdropFilter].some(
    (each) => each !== "none",
  ) || /transform|paint|layout|strict|content/.test(style.willChange + style.contain);

export class Run {
  #lines?: Rect[];

  constructor(
    readonly node: Text,
    readonly box: Box,
  ) {}

  get text(): string {
    return this.node.data.trim();
  }

  get fontSize(): number {
    return parseFloat(this.box.style.fontSize);
  }

  /** Where its letters are, which is less than the height of a line. */
  get lines(): Rect[] {
    if (this.#lines) return this.#lines;
    const range = new Range();
    range.setStart(this.node, this.node.data.search(/\S/));
    range.setEnd(this.node, this.node.data.trimEnd().length);
    const boxes = [...range.getClientRects()].filter((each) => each.width > 1 && each.height > 3);
    return (this.#lines = boxes.map(({ left, right, top, height }) => ({
      left,
      right,
      top: top + height * 0.2,
      bottom: top + height * 0.8,
    })));
  }
}

export class Scene {
  readonly boxes = new Map<Element, Box>();
  /** The texts that are drawn and have something to read. */
  readonly runs: Run[] = [];
  #moving?: Set<Element | null>;

  constructor() {
    if (document.body) this.#read(document.body, null);
  }

  #read(element: Element, parent: Box | null): void {
    if (this.boxes.size >= MOST_BOXES || UNREAD.test(element.localName)) return;
    if (!element.checkVisibility() && (!parent || getComputedStyle(element).display !== "contents")) return;
    const box = new Box(element, parent);
    this.boxes.set(element, box);
    if (box.floats || box.clips) laidOutAt(element);
    if (WITHOUT_TEXT.test(element.localName)) return;
    if (element.localName === "svg") return element.querySelectorAll("text").forEach((each) => this.#read(each, box));
    const isClosed = element instanceof HTMLDetailsElement && !element.open;
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child instanceof Element) this.#read(child, box);
      else if (child instanceof Text && !isClosed && READABLE.test(child.data) && box.isShown)
        this.runs.push(new Run(child, box));
    }
  }

  boxOf(element: Element | null): Box | undefined {
    return element ? (this.boxes.get(element) ?? this.boxOf(element.parentElement)) : undefined;
  }

  hasText(box: Box): boolean {
    return this.runs.some((each) => box.element.contains(each.node));
  }

  isMoving(box: Box): boolean {
    this.#moving ??= new Set(
      document
        .getAnimations()
        .filter((each) => each.playState !== "finished")
        .map((each) => (each.effect as KeyframeEffect).target),
    );
    return this.#moving.has(box.element);
  }

  /** Whether its rectangle says little of what is seen, or it is not there to be read. */
  isAnEffect(box: Box): boolean {
    return Boolean(
      box.closest((each) => this.isMoving(each) || isWarped(each.style) || isVeiled(each) || isOrnament(each.element)),
    );
  }
}

function isWarped({ transform, rotate, scale, writingMode }: CSSStyleDeclaration): boolean {
  const { a, b, d } = new DOMMatrix(transform);
  const isScaled = [a, d, parseFloat(scale) || 1].some((each) => Math.abs(each - 1) > 0.15) || parseFloat(scale) === 0;
  return isScaled || Math.abs(b) > 0.01 || !/^(none|0deg)$/.test(rotate) || writingMode !== "horizontal-tb";
}

const isVeiled = ({ style }: Box) =>
  style.clipPath !== "none" ||
  style.clip !== "auto" ||
  style.maskImage !== "none" ||
  /blur\((?!0px)/.test(style.filter);

/** A modal layer hides the rest of the page from screen readers too, and marks what it has hidden. */
const isOrnament = (element: Element) => element.matches("[aria-hidden=true]:not([data-aria-hidden])");

export const isBehindALayer = ({ element }: Box) =>
  Boolean(
    element.closest("[inert], [data-aria-hidden]") || (document.querySelector(":modal") && !element.closest(":modal")),
  );

/** Whether the pointer or the focus changes one of these utilities, which a script's pointer does not set off. */
export const answersThePointer = ({ element }: Box, utilities: string) =>
  new RegExp(`(hover|focus)[\\w/-]*:(${utilities})-`).test(element.getAttribute("class") ?? "");

/** Inside its border. */
export function innerRect({ element, rect }: Box): Rect {
  const [x, y] = [element.clientLeft, element.clientTop];
  return { left: rect.left + x, top: rect.top + y, right: rect.right - x, bottom: rect.bottom - y };
}

/** What its containers leave of a part of a box, as they are scrolled now. */
export const unclipped = (part: Rect, box: Box): Rect =>
  box.containers.reduce((left, each) => (each.clips ? intersection(left, innerRect(each)) : left), part);
