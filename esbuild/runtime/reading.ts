// What a person sees on the page.
import { type Site, siteOf, unseenClasses } from "./sites";

const LONGEST_TEXT = 200_000;
// motion hides things at an opacity just above zero.
const FAINTEST = 0.01;
const SEEN = { opacityProperty: true, visibilityProperty: true };
const PICTURES = /^(img|svg|canvas|video|audio|iframe|input|textarea|select|progress|meter|hr)$/;
const UNREAD_INPUTS = /^(checkbox|radio|password|hidden|range|color|file)$/;

/** What the check itself has typed, which the component gets no credit for showing. */
export const typed = new WeakMap<Element, string>();

function isShown(element: Element): boolean {
  for (let at: Element | null = element; at; at = at.parentElement)
    if (Number(getComputedStyle(at).opacity) < FAINTEST) return false;
  return element.checkVisibility({ visibilityProperty: true });
}

function sizeOf(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height);
}

/** Text in reading order, with a line for each block. `onText` is given each piece with its element. */
export function visibleText(onText?: (text: string, element: Element) => void): string {
  const pieces: string[] = [];

  function read(element: Element): void {
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none" || Number(style.opacity) < FAINTEST) return;
    if (display !== "contents" && !element.checkVisibility()) return;
    // Collapsed panels, and text meant for screen readers only.
    if (style.overflow !== "visible" && display !== "contents" && sizeOf(element) <= 1) return;
    const inline =
      display === "contents" || (display.startsWith("inline") && !/^(button|br|text|tspan)$/.test(element.localName));
    const gap = !inline ? "\n" : style.marginInline === "0px" && style.paddingInline === "0px" ? "" : " ";
    const visible = style.visibility === "visible";
    pieces.push(gap);
    const value = shownValue(element);
    if (value === undefined) {
      const closed = element instanceof HTMLDetailsElement && !element.open;
      for (let child = element.firstChild; child; child = child.nextSibling) {
        if (child instanceof Element) read(child);
        else if (child instanceof Text && visible && !closed) add(child.data, element);
      }
    } else if (visible) add(` ${value} `, element);
    pieces.push(gap);
  }

  function add(text: string, element: Element): void {
    pieces.push(text);
    onText?.(text, element);
  }

  if (document.body) read(document.body);
  return pieces
    .join("")
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n\s*/g, "\n")
    .trim()
    .slice(0, LONGEST_TEXT)
    .toWellFormed();
}

/**
 * Enough of the text to tell one state of the page from another, at a fifth of the cost of `visibleText`.
 * It asks for no styles, so it has no lines, and includes what is clipped or all but transparent.
 */
export function roughText(): string {
  let text = "";
  const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  for (let node, last, isRead; (node = walker.nextNode() as Text | null);) {
    if (node.parentElement !== last) isRead = (last = node.parentElement)!.checkVisibility(SEEN);
    if (isRead) text += `${node.data} `;
  }
  for (const field of document.querySelectorAll("input, textarea, select"))
    if (field.checkVisibility(SEEN)) text += `${shownValue(field)} `;
  return text.slice(0, LONGEST_TEXT).toWellFormed();
}

function shownValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) {
    return [...(element.size > 1 || element.multiple ? element.options : element.selectedOptions)]
      .map((each) => each.label)
      .join(" ");
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    return UNREAD_INPUTS.test(element.type) || typed.get(element) === element.value ? "" : element.value;
  }
}

export const isBlank = () => !visibleText() && !showsPicture();

/** Whether anything but text is drawn. A plain backdrop does not count. */
function showsPicture(): boolean {
  return [...(document.body?.querySelectorAll("*") ?? [])].some((element) => {
    // A project's style sheet may draw the root, which is none of the component's doing.
    if (element.id === "root" && element.parentElement === document.body) return false;
    if (!isShown(element) || sizeOf(element) === 0) return false;
    if (PICTURES.test(element.localName)) return true;
    if (["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).content !== "none")) return true;
    const style = getComputedStyle(element);
    if (style.backgroundImage !== "none" || style.boxShadow !== "none" || style.borderWidth !== "0px") return true;
    const { width, height } = element.getBoundingClientRect();
    const plain = /^(rgba\(.*, 0\)|rgb\(255, 255, 255\)|oklch\(1 0 0\))$/.test(style.backgroundColor);
    return !plain && (width < innerWidth || height < innerHeight);
  });
}

/** Names that stand in for text: those of pictures and icon buttons, and placeholders. */
export function spokenNames(): string[] {
  const named = [...document.querySelectorAll("[aria-label], [alt], [placeholder], [title]")].filter(isShown);
  return named.flatMap((element) =>
    ["aria-label", "alt", "placeholder", "title"].flatMap((name) => element.getAttribute(name) ?? []),
  );
}

/** The outermost element that makes the page scroll sideways. */
export function overflow(): { width: number; site: Site | null } | null {
  if (!document.body || document.documentElement.scrollWidth <= innerWidth + 1) return null;
  function search(parent: Element): Element | undefined {
    for (const child of parent.children) {
      const style = getComputedStyle(child);
      if (style.position === "fixed" || style.display === "none") continue;
      if (child.getBoundingClientRect().right + scrollX > innerWidth + 1) return child;
      // Such a chart follows its container, once it has been told of the new size.
      if (style.overflowX !== "visible" || child.classList.contains("recharts-responsive-container")) continue;
      const found = search(child);
      if (found) return found;
      if (child.scrollWidth + child.getBoundingClientRect().left > innerWidth + 1 && !child.childElementCount)
        return child;
    }
  }
  const culprit = search(document.body);
  return culprit ? { width: document.documentElement.scrollWidth, site: siteOf(culprit) } : null;
}

/** Classes that the component's code gave, that have reached the page, and that were not reported before. */
export function newClasses(): [name: string, site: Site | null][] {
  const found: [string, Site | null][] = [];
  for (const [name, site] of unseenClasses) {
    if (!document.getElementsByClassName(name)[0]) continue;
    unseenClasses.delete(name);
    found.push([name.toWellFormed(), site]);
  }
  return found;
}

const readSheets = new WeakSet<CSSStyleSheet>();

/** The selectors of style sheets that have come into the page since the last call. */
export function newSelectors(except: CSSStyleSheet | null): string[] {
  const selectors = (rules: CSSRuleList): string[] =>
    [...rules].flatMap((rule: any) => [rule.selectorText ?? [], rule.cssRules ? selectors(rule.cssRules) : []].flat());
  const sheets = [...document.styleSheets].filter((sheet) => sheet !== except && !sheet.href && !readSheets.has(sheet));
  sheets.forEach((sheet) => readSheets.add(sheet));
  return sheets.flatMap((sheet) => selectors(sheet.cssRules));
}
