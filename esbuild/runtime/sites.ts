// Ties the live page to the source: which line made an element, gave a class, or keeps setting state.
import { load } from "./modules";
import { COMPONENT_FILE, isComponent } from "./mount";

export type Site = [line: number, column: number];

const UPDATES_BEFORE_SUSPICION = 20;

const sites = new WeakMap<object, Site>();
const givenLists = new Set<string>();
const givenClasses = new Set<string>();
let currentFiber: (() => any) | undefined;
let invalid: Site | null = null;
let updates = 0;
let suspect: Error | undefined;

/** Classes that the component's own code has given to anything, until they are found on the page. */
export const unseenClasses = new Map<string, Site | null>();
export const lastUpdate = () => suspect;

export function forgetUpdates(): void {
  updates = 0;
  suspect = undefined;
}

const internals = () => load("react").__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE;

/** React captures a stack for every element, for error messages. Sites say the same at a fraction of the cost. */
export function skipOwnerStacks(): void {
  Object.defineProperty(internals() ?? {}, "recentlyCreatedOwnerStacks", { get: () => Infinity, set() {} });
}

/** To be called during a render, the only time that React shows the way to the fiber it is working on. */
export function findCurrentFiber(): void {
  currentFiber = internals()?.A?.getOwner;
}

/** The element that React is working on. */
export const renderingSite = () => nearestSite(currentFiber?.());

/** The last element whose tag was no component. React blames its parent. */
export const invalidSite = () => invalid;

/** Which child of that element is an object that React cannot draw. */
export function objectChild(): number | null {
  const isObject = (child: any): boolean =>
    Array.isArray(child)
      ? child.some(isObject)
      : typeof child === "object" && child && !load("react").isValidElement(child);
  const { children } = nearestProps(currentFiber?.()) ?? {};
  const index = (Array.isArray(children) ? children : [children]).findIndex(isObject);
  return index < 0 ? null : index;
}

/** The props of the nearest element, going up, that the component's own code made. */
function nearestProps(fiber: any): any {
  while (fiber && !sites.has(fiber.pendingProps)) fiber = fiber.return;
  return fiber?.pendingProps;
}

const nearestSite = (fiber: any) => sites.get(nearestProps(fiber)) ?? null;

let keys: { fiber: string; props: string } | undefined;

/** React hangs its data on each element under names that end in a random word, the same as on the root. */
function attached(element: Element, what: "fiber" | "props"): any {
  if (!keys) {
    const [, word] = /__reactContainer(\$\w*)/.exec(Object.keys(document.getElementById("root") ?? {}).join()) ?? [];
    if (word) keys = { fiber: `__reactFiber${word}`, props: `__reactProps${word}` };
  }
  return keys && (element as any)[keys[what]];
}

export const siteOf = (element: Element) => nearestSite(attached(element, "fiber"));

/** Whether the component's code, rather than a library, gave this element one of the handlers. */
export function ownHandler(element: Element, ...names: string[]): boolean {
  const props = attached(element, "props");
  return Boolean(props) && names.some((name) => props[name] && nearestProps(attached(element, "fiber"))?.[name]);
}

function noteClasses(list: unknown, site: Site | null): void {
  if (typeof list !== "string" || givenLists.has(list)) return;
  givenLists.add(list);
  for (const name of list.split(/\s+/)) {
    if (name && !givenClasses.has(name)) unseenClasses.set(name, site);
    givenClasses.add(name);
  }
}

/** Whether the caller of the function that asks is in a file whose name holds this. */
export function isCalledFrom(file: string): boolean {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 3;
  const caller = new Error().stack!.split("\n")[3] ?? "";
  Error.stackTraceLimit = stackTraceLimit;
  return caller.includes(file);
}

const watchedSetters = new WeakMap<Function, { state: unknown; set: Function }>();

/** `kept` tells that a plain value was set to what it already was, as by the tab that is open. */
export const setting = { kept: false };

function watchingSetter(useHook: (...given: unknown[]) => [unknown, Function]) {
  return (...given: unknown[]) => {
    const [state, set] = useHook(...given);
    const watched = watchedSetters.get(set) ?? {
      state,
      set(value: unknown) {
        if (++updates > UPDATES_BEFORE_SUSPICION) suspect = new Error();
        setting.kept ||= value === watched.state && Object(value) !== value;
        set(value);
      },
    };
    watchedSetters.set(set, Object.assign(watched, { state }));
    return [state, watched.set];
  };
}

const WATCHED: Record<string, (real: any) => object> = {
  react: (real) => ({
    useState: watchingSetter(real.useState),
    useReducer: watchingSetter(real.useReducer),
    createElement(type: unknown, props: any, ...children: unknown[]) {
      noteClasses(props?.className, null);
      return real.createElement(type, props, ...children);
    },
  }),
  "react/jsx-dev-runtime": (real) => ({
    jsxDEV(
      type: unknown,
      props: any,
      key: unknown,
      isStatic: boolean,
      source: { lineNumber: number; columnNumber: number },
    ) {
      const element = real.jsxDEV(type, props, key, isStatic);
      const site: Site = [source.lineNumber, source.columnNumber];
      sites.set(element.props, site);
      if (!/^(string|symbol)$/.test(typeof type) && !isComponent(type)) invalid = site;
      noteClasses(props.className, site);
      noteClasses(props.class, site);
      return element;
    },
  }),
};

/** The `require` of the component's own code. Libraries get the modules untouched. */
export function watchedRequire(specifier: string): unknown {
  const real = load(specifier);
  return Object.hasOwn(WATCHED, specifier) ? { ...real, ...WATCHED[specifier](real) } : real;
}

export function watchClassLists(): void {
  for (const name of ["add", "toggle"] as const) {
    const real: Function = DOMTokenList.prototype[name];
    DOMTokenList.prototype[name] = function (...given: unknown[]) {
      if (isCalledFrom(COMPONENT_FILE)) given.forEach((each) => noteClasses(each, null));
      return real.apply(this, given);
    };
  }
}
