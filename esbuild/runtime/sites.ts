// Ties the live page to the source: which line made an element, gave a class, or keeps setting state.
import { watchedHooks } from "./behaviour/hooks";
import { load } from "./modules";
import { isComponent } from "./mount";
import { watchingResult } from "./trace/effects";
import { allowTransitions } from "./trace/transitions";
import { fileOf } from "./workspace";

/** In the file under check. */
export type Site = [line: number, column: number];
/** In any of the workspace's modules, by its index. */
export type Frame = [module: number, line: number, column: number];

const UPDATES_BEFORE_SUSPICION = 20;

const sites = new WeakMap<object, Frame>();
const givenLists = new Set<string>();
const givenClasses = new Set<string>();
let currentFiber: (() => any) | undefined;
let invalid: Frame | null = null;
let failedFiber: any;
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
  currentFiber = internals()?.A?.getOwner ?? (() => failedFiber);
}

/** React 18 tells only its developer tools which fiber threw, and nobody of an error that a boundary catches. */
export function watchReact18(onCaught: (error: unknown) => void): void {
  if (!load("react").version.startsWith("18.")) return;
  function markComponentErrored(fiber: any, error: unknown): void {
    let boundary = (failedFiber = fiber).return;
    while (boundary && !boundary.type?.getDerivedStateFromError && !boundary.stateNode?.componentDidCatch)
      boundary = boundary.return;
    if (boundary && !boundary.stateNode.isGuard) onCaught(error);
  }
  const inject = (react: any) => react.injectProfilingHooks({ markComponentErrored });
  Object.assign(window, { __REACT_DEVTOOLS_GLOBAL_HOOK__: { supportsFiber: true, inject } });
}

/** The element that React is working on. */
export const renderingSite = () => sites.get(nearestProps(currentFiber?.(), true)) ?? null;

export const renderingFiber = () => currentFiber?.();

/** Whether that element is, or is inside, one that the file under check made. */
export const isRenderingOwn = () => Boolean(nearestProps(currentFiber?.()));

/** The last element whose tag was no component. React blames its parent. */
export const invalidSite = () => invalid;

/** Which child of that element is an object that React cannot draw. */
export function objectChild(): number | null {
  const isObject = (child: any): boolean =>
    Array.isArray(child)
      ? child.some(isObject)
      : typeof child === "object" && child && !load("react").isValidElement(child);
  const { children } = nearestProps(currentFiber?.(), true) ?? {};
  const index = (Array.isArray(children) ? children : [children]).findIndex(isObject);
  return index < 0 ? null : index;
}

/** The props of the nearest element, going up, that the file under check made, or else any of the workspace's. */
function nearestProps(fiber: any, inAnyFile = false): any {
  while (fiber && !(inAnyFile ? sites.has(fiber.pendingProps) : ownSite(fiber.pendingProps))) fiber = fiber.return;
  return fiber?.pendingProps;
}

export function ownSite(props: object): Site | null {
  const frame = sites.get(props);
  return frame?.[0] === 0 ? [frame[1], frame[2]] : null;
}

const nearestSite = (fiber: any) => ownSite(nearestProps(fiber));

let keys: { fiber: string; props: string } | undefined;

/** React hangs its data on each element under names that end in a random word. */
function attached(element: Element, what: "fiber" | "props"): any {
  if (!keys) {
    const [, word] = /__reactFiber(\$\w*)/.exec(Object.keys(element).join()) ?? [];
    if (word) keys = { fiber: `__reactFiber${word}`, props: `__reactProps${word}` };
  }
  return keys && (element as any)[keys[what]];
}

export const fiberOf = (element: Element) => attached(element, "fiber");
export const frameOf = (props: object) => sites.get(props) ?? null;
export const siteOf = (element: Element) => nearestSite(attached(element, "fiber"));

/** Where the nearest element was made, in any of the workspace's files. */
export const makerOf = (element: Element) => sites.get(nearestProps(attached(element, "fiber"), true)) ?? null;

/** The props that the workspace's code gave to this element, or to the nearest one around it. */
export const givenProps = (element: Element) => nearestProps(attached(element, "fiber"), true);

/** Where the file under check made the element, or else where another of the workspace's did. */
export const placeOf = (element: Element) =>
  sites.get(nearestProps(attached(element, "fiber")) ?? givenProps(element)) ?? null;

/** The element's fiber, and all those above it. */
export function ownersOf(element: Element): any[] {
  const fibers = [];
  for (let fiber = attached(element, "fiber"); fiber; fiber = fiber.return) fibers.push(fiber);
  return fibers;
}

/** Whether the workspace's code, rather than a library, gave this element one of the handlers. */
export function ownHandler(element: Element, ...names: string[]): boolean {
  const props = attached(element, "props");
  return Boolean(props) && names.some((name) => props[name] && nearestProps(attached(element, "fiber"), true)?.[name]);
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

function watchingSetter(useHook: (...given: any[]) => any[]) {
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

function watchingHooks(react: any) {
  const hooks = watchedHooks(react);
  return { ...hooks, useState: watchingSetter(hooks.useState), useReducer: watchingSetter(hooks.useReducer) };
}

const WATCHED: Record<string, (real: any, module: number) => object> = {
  react: (real, module) => ({
    ...watchingHooks(real),
    createElement(type: unknown, props: any, ...children: unknown[]) {
      if (!module) noteClasses(props?.className, null);
      return real.createElement(type, props, ...children);
    },
  }),
  "react/jsx-dev-runtime": (real, module) => ({
    jsxDEV(
      type: unknown,
      props: any,
      key: unknown,
      isStatic: boolean,
      source: { lineNumber: number; columnNumber: number },
    ) {
      const element = real.jsxDEV(type, props, key, isStatic);
      const site: Site = [source.lineNumber, source.columnNumber];
      sites.set(element.props, [module, ...site]);
      if (!/^(string|symbol)$/.test(typeof type) && !isComponent(type)) invalid = [module, ...site];
      if (props.onTransitionEnd) allowTransitions();
      if (module) return element;
      noteClasses(props.className, site);
      noteClasses(props.class, site);
      return element;
    },
  }),
};

/** A package as the workspace's own code gets it. Libraries get it untouched. */
export function watched(specifier: string, real: any, module: number): unknown {
  if (!Object.hasOwn(WATCHED, specifier)) return real;
  const given = { ...real, ...WATCHED[specifier](real, module) };
  for (const name of ["useEffect", "useLayoutEffect"]) given[name] &&= watchingResult(given[name], module);
  return given;
}

export function watchClassLists(): void {
  for (const name of ["add", "toggle"] as const) {
    const real: Function = DOMTokenList.prototype[name];
    DOMTokenList.prototype[name] = function (...given: unknown[]) {
      if (isCalledFrom(fileOf(0))) given.forEach((each) => noteClasses(each, null));
      return real.apply(this, given);
    };
  }
}
