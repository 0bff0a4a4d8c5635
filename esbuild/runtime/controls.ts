// Finds what a person could use on the page, and what they would call it.
import { asking } from "./files";
import { pointingEverywhere } from "./hover";
import { type Frame, type Site, makerOf, ownHandler, siteOf } from "./sites";

type Kind = "button" | "link" | "toggle" | "option" | "text" | "select" | "slider" | "file" | "area" | "hover";

interface Control {
  id: number;
  kind: Kind;
  /** Its role, or else its input type or tag. */
  type: string;
  /** What it says it is called, best first. */
  names: string[];
  /** What else it might be called: text beside it, an icon's name, its `name` and `id`. */
  nicknames: string[];
  site: Site | null;
  /** Where it was made, if that is in another file. */
  maker: Frame | null;
  /** Where its form is in the file under check. */
  form: Site | null;
  submits: boolean;
  /** The browser or the code has marked its value as wrong. */
  invalid: boolean;
  /** Its `inputmode` and `autocomplete`. */
  purposes: string[];
  /** The element whose handler hears the keys that are pressed in it. */
  keyHandler: Frame | null;
  /** The code hears when the focus or the pointer leaves it. */
  mindsLeaving: boolean;
  disabled: boolean;
  checked: boolean;
  /** Checked, pressed or selected, if it is of a kind that can be. */
  isOn: boolean | null;
  /** The label of a select's option. */
  chosen: string;
  value: string;
  /** The labels of a select's options, or the types that a file input accepts. */
  options: string[];
  min: number | null;
  max: number | null;
  /** Inside an open dialog, menu or list of options. */
  layered: boolean;
  draggable: boolean;
}

const MOST_CONTROLS = 600;
const LONGEST_NAME = 200;
const LAYERS = "dialog[open], [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";
const ROLES: Record<string, Kind> = {
  button: "button",
  tab: "button",
  menuitem: "button",
  treeitem: "button",
  combobox: "button",
  link: "link",
  checkbox: "toggle",
  switch: "toggle",
  radio: "toggle",
  menuitemcheckbox: "toggle",
  menuitemradio: "toggle",
  option: "option",
  slider: "slider",
};
const INPUTS: Record<string, Kind | null> = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  checkbox: "toggle",
  radio: "toggle",
  range: "slider",
  file: "file",
  hidden: null,
};
const HOVERED = ".recharts-wrapper, [data-slot$=-trigger], [draggable=true]";
const MARKED = `[contenteditable], [role], button, summary, a, ${HOVERED}`;
const PRESS_HANDLERS = ["onClick", "onDoubleClick", "onMouseDown", "onPointerDown", "onContextMenu"];
const HOVER_HANDLERS = ["onMouseEnter", "onMouseOver", "onMouseMove", "onPointerEnter", "onPointerMove"];
const KEY_HANDLERS = ["onKeyDown", "onKeyUp", "onKeyPress"];

/** As of the last listing. */
let keyHandlers: Element[] = [];
let scrolls = false;
export const scrollsInReact = () => scrolls;

const elements: Element[] = [];
const ids = new WeakMap<Element, number>();
const lastDescribed: string[] = [];

export const elementOf = (id: number) => elements[id];
export const focusedControl = () => ids.get(document.activeElement!) ?? null;

export function idOf(element: Element): number {
  if (!ids.has(element)) ids.set(element, elements.push(element) - 1);
  return ids.get(element)!;
}

/** `marked` are the elements whose tag or attributes may make them controls. One query finds them all. */
function kindOf(element: Element, marked: Set<Element>): Kind | null {
  if (element instanceof HTMLInputElement) return element.type in INPUTS ? INPUTS[element.type] : "text";
  if (element instanceof HTMLTextAreaElement) return "text";
  if (element instanceof HTMLSelectElement) return "select";
  const isMarked = marked.has(element);
  if (isMarked) {
    if (element.matches("[contenteditable]:not([contenteditable=false])")) return "text";
    const byRole = ROLES[element.getAttribute("role") ?? ""];
    if (byRole) return byRole;
    if (element.matches("button, summary")) return "button";
    if (element.matches("a[href]")) return "link";
    if (element.matches("[data-slot=context-menu-trigger]")) return "area";
  }
  if (ownHandler(element, ...PRESS_HANDLERS)) return "area";
  if (keyHandlers.at(-1) === element && element.hasAttribute("tabindex")) return "hover";
  return (isMarked && element.matches(HOVERED)) || ownHandler(element, ...HOVER_HANDLERS) ? "hover" : null;
}

const allLabels = document.getElementsByTagName("label");

/** An element's own `labels` searches the whole document. */
export const labelsOf = (element: Element): HTMLLabelElement[] =>
  allLabels.length && (element.id || element.closest("label")) ? [...((element as HTMLInputElement).labels ?? [])] : [];

/** Opacity is no bar: many controls appear only under the pointer. */
const isLaidOut = (element: Element) => element.checkVisibility({ visibilityProperty: true });

function isPresent(element: Element, kind: Kind): boolean {
  if (kind === "file" && asking.has(element)) return true;
  if (element.closest("[inert]")) return false;
  // Radix keeps a hidden native twin of each control, for forms.
  if (element.matches("input[aria-hidden=true], select[aria-hidden=true]")) return false;
  return isLaidOut(element) || ((kind === "toggle" || kind === "file") && labelsOf(element).some(isLaidOut));
}

export function isDisabled(element: Element): boolean {
  return (
    element.matches(":disabled, [readonly], [data-disabled]:not([data-disabled=false])") ||
    !!element.closest("[aria-disabled=true]")
  );
}

function textOf(node: Node | null | undefined, without?: Element): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node === without || /^(style|script|select|textarea)$/.test(node.localName))
    return "";
  const own = node.getAttribute("aria-label") ?? node.getAttribute("alt");
  return ` ${own ?? contentOf(node, without)} `;
}

const contentOf = (element: Element, without?: Element) =>
  [...element.childNodes].map((child) => textOf(child, without)).join("");

function tidy(names: (string | null | undefined)[]): string[] {
  const tidied = names.map((name) => name?.replace(/\s+/g, " ").trim().slice(0, LONGEST_NAME).toWellFormed() ?? "");
  return [...new Set(tidied.filter(Boolean))];
}

function namesOf(element: Element, kind: Kind): string[] {
  const labelledBy = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const isField = kind === "text" || kind === "select" || kind === "slider";
  return tidy([
    labelledBy.map((id) => textOf(document.getElementById(id))).join(" "),
    element.getAttribute("aria-label"),
    ...labelsOf(element).map((label) => contentOf(label, element)),
    isField || kind === "hover" ? "" : contentOf(element),
    kind === "button" && element instanceof HTMLInputElement ? element.value || element.type : "",
    element.getAttribute("placeholder"),
    element.getAttribute("title"),
  ]);
}

/** The nearest text before a field, or else after it, that no other field is nearer to. */
function textBeside(element: Element, kind: Kind): string[] {
  const FIELDS = "input:not([aria-hidden], [type=range]), textarea, select:not([aria-hidden]), [role=combobox]";
  const found: string[] = [];
  for (
    let at: Element | null = element, depth = 0;
    at && depth < 5 && found.length < 2;
    at = at.parentElement, depth++
  ) {
    if (at !== element) found.push(...tidy([at.getAttribute("aria-label"), ...(at.id ? [at.id] : [])]));
    for (const direction of ["previousSibling", "nextSibling"] as const) {
      if (direction === "nextSibling" && kind !== "toggle" && found.length) continue;
      for (let beside = at[direction]; beside; beside = beside[direction]) {
        if (
          beside instanceof Element &&
          (beside.matches(FIELDS) || (kind !== "slider" && beside.querySelector(FIELDS)))
        )
          break;
        const [text] = tidy([textOf(beside)]);
        if (!text) continue;
        found.push(text);
        break;
      }
    }
  }
  return found;
}

function nicknamesOf(element: Element, kind: Kind, thorough: boolean): string[] {
  const icon = /lucide-([a-z-]*[a-z])/.exec(element.querySelector("svg")?.getAttribute("class") ?? "")?.[1];
  const takesValue =
    !["button", "link", "area", "hover", "option"].includes(kind) ||
    element.matches("[role=combobox], [aria-haspopup]");
  const ownId = /[:«_]r/i.test(element.id) ? "" : element.id;
  return tidy([
    ...(thorough && takesValue ? textBeside(element, kind) : []),
    element.getAttribute("name"),
    ownId,
    icon,
  ]);
}

function bound(element: Element, name: string): number | null {
  const value = parseFloat(element.getAttribute(name) ?? element.getAttribute(`aria-value${name}`) ?? "");
  return Number.isFinite(value) ? value : null;
}

function typeOf(element: Element): string {
  // The days of a calendar are a group apart from its arrows.
  if (element.parentElement?.role === "gridcell") return "gridcell";
  const plain = element instanceof HTMLInputElement ? element.type : element.localName;
  return (
    element.getAttribute("role") ??
    (element.matches("[aria-haspopup=menu], [aria-haspopup=listbox], [aria-haspopup=true]") ? "menu-button" : plain)
  );
}

function optionsOf(element: Element): string[] {
  if (element instanceof HTMLInputElement) return element.accept.match(/[^\s,]+/g) ?? [];
  const options = element instanceof HTMLSelectElement ? [...element.options] : [];
  return options.filter((option) => !option.matches(":disabled, [hidden]")).map((option) => option.label);
}

const chosenIn = (element: Element): string =>
  element instanceof HTMLSelectElement
    ? (element.selectedOptions[0]?.label ?? "")
    : element.matches("button[role=combobox]")
      ? element.textContent!
      : "";

function describe(element: Element, kind: Kind, thorough: boolean): Control {
  const { form, type, validity, inputMode, autocomplete } = element as Partial<HTMLInputElement>;
  const maker = makerOf(element);
  const keyHandler = keyHandlers.findLast((each) => each.contains(element));
  const leaving = kind === "text" ? ["onBlur"] : ["onMouseLeave", "onMouseOut", "onPointerLeave", "onPointerOut"];
  return {
    id: idOf(element),
    kind,
    type: typeOf(element),
    names: namesOf(element, kind),
    nicknames: nicknamesOf(element, kind, thorough),
    site: siteOf(element),
    maker: maker?.[0] ? maker : null,
    form: form ? siteOf(form) : null,
    submits: Boolean(form) && type === "submit",
    invalid: element.ariaInvalid === "true" || (Boolean(form) && !form!.noValidate && validity?.valid === false),
    purposes: kind === "text" ? `${inputMode} ${autocomplete}`.split(" ") : [],
    keyHandler: keyHandler ? makerOf(keyHandler) : null,
    mindsLeaving: ownHandler(element, ...leaving),
    disabled: isDisabled(element),
    checked: kind === "toggle" && element.matches(":checked, [aria-checked=true]"),
    isOn:
      kind === "toggle" || element.matches("[aria-pressed], [aria-selected]")
        ? element.matches(":checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true]")
        : null,
    chosen: chosenIn(element).toWellFormed(),
    value: String(element.getAttribute("aria-valuenow") ?? (element as HTMLInputElement).value ?? "")
      .slice(0, LONGEST_NAME)
      .toWellFormed(),
    options: optionsOf(element).map((option) => option.toWellFormed()),
    min: bound(element, "min"),
    max: bound(element, "max"),
    layered: Boolean(element.closest(LAYERS)),
    draggable: element.matches("[draggable=true]"),
  };
}

/** `thorough` adds the text beside each field, which only acceptance steps need. */
export function listControls(thorough: boolean): { ids: number[]; described: Control[] } {
  const marked = new Set(document.querySelectorAll(MARKED));
  const all: [Element, Kind][] = [];
  [keyHandlers, scrolls] = [[], false];
  for (const element of document.body?.querySelectorAll("*") ?? []) {
    if (ownHandler(element, ...KEY_HANDLERS)) keyHandlers.push(element);
    scrolls ||= ownHandler(element, "onScroll");
    const kind = kindOf(element, marked);
    if (kind) all.push([element, kind]);
  }
  const found = pointingEverywhere(() => all.filter((each) => isPresent(...each)));
  // Dialogs come last in the document, and must not be cut off.
  if (found.length > MOST_CONTROLS) found.splice(MOST_CONTROLS / 2, found.length - MOST_CONTROLS);
  const controls = found.map(([element, kind]) => describe(element, kind, thorough));
  return { ids: controls.map(({ id }) => id), described: controls.filter(hasChanged) };
}

function hasChanged(control: Control): boolean {
  const before = lastDescribed[control.id];
  return before !== (lastDescribed[control.id] = JSON.stringify(control));
}

/** A piece of plain text as something to click, since its handler may be anywhere above it. */
export const asControl = (element: Element) => describe(element, "area", false);
