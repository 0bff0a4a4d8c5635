// Mounts a scenario, for the check and the preview alike.
import { load } from "./modules";
import {
  contextIdOf,
  fibersIn,
  forgetMissing,
  missingContexts,
  providersAbove,
  watchContexts,
} from "./scenario/contexts";
import { inert } from "./scenario/guesses";
import { setHandlers } from "./scenario/network";
import { isContent, withProps } from "./scenario/props";
import { goOnStage, run, unobserved } from "./scenario/run";
import { isRedirect, served } from "./scenario/server";
import {
  PLACE_OF_A_PAGE,
  backstage,
  bestPlace,
  clearStage,
  displacedFrom,
  noteNavigation,
  probeFor,
  stageAt,
} from "./scenario/shell";
import { canRun, storyComponent } from "./scenario/stories";
import type { Part, Scenario } from "./scenario/types";
import { forgetModules, hooks, isLoaded, loadModule } from "./workspace";

const LIBRARIES = "gridweave-providers";
const ROUTER = "gridweave-router";

interface Mounting {
  onUncaught(error: unknown, componentStack: string): void;
  onCaught(error: unknown, componentStack: string): void;
  /** Called while React renders, before the component. */
  onRender?(): void;
  /** Lets the app around the component start. `isReady` tells that the component's own place is there. */
  wait(isReady: () => boolean): Promise<void>;
}

type Info = { componentStack?: string };

export interface Mounted {
  /** False unless exactly one export could be meant. */
  found: boolean;
  candidates: string[];
}

const roots: any[] = [];
let isWatching = false;

/** Where it can make events, React 18 throws each error at the window too, even one that a boundary catches. */
export function loadReactDom(): any {
  if (!isWatching) watchContexts();
  isWatching = true;
  Object.defineProperty(document, "createEvent", { value: undefined, configurable: true });
  const client = load("react-dom/client");
  Reflect.deleteProperty(document, "createEvent");
  return client;
}

/** Above the component, so that no boundary of the app's hides a crash. React 18 has no `onUncaughtError` either. */
function guarded(element: unknown, { onUncaught, onRender }: Mounting): unknown {
  const { Component, Suspense, createElement } = load("react");
  class Guard extends Component {
    isGuard = true;
    state = { failed: false };
    static getDerivedStateFromError = () => ({ failed: true });
    componentDidCatch = (error: unknown, info: Info) => {
      if (run.workspace.isProject && isRedirect(error)) run.observed.redirected = true;
      else if (load("react").version.startsWith("18.")) onUncaught(error, info.componentStack ?? "");
    };
    render = () => (
      onRender?.(),
      this.state.failed ? null : run.workspace.isProject ? createElement(Suspense, null, element) : element
    );
  }
  const guard = createElement(Guard);
  return run.scenario.experiment?.isStrict ? createElement(load("react").StrictMode, null, guard) : guard;
}

function render(container: Element, element: unknown, mounting: Mounting): void {
  const report = (error: unknown, info: Info & { errorBoundary?: any }) => {
    if (run.workspace.isProject && isRedirect(error)) return;
    const isCaught = info.errorBoundary && !info.errorBoundary.isGuard;
    (isCaught ? mounting.onCaught : mounting.onUncaught)(error, info.componentStack ?? "");
  };
  const root = loadReactDom().createRoot(container, {
    onUncaughtError: report,
    onCaughtError: report,
    onRecoverableError() {},
  });
  roots.push(root);
  root.render(element);
}

export function unmount(): void {
  for (const root of roots.splice(0)) root.unmount();
  clearStage();
}

export async function mount(scenario: Scenario, mounting: Mounting): Promise<Mounted> {
  Object.assign(run, { scenario, observed: unobserved(), isOnStage: false });
  forgetModules();
  forgetMissing();
  for (const name of scenario.globals) Object.assign(globalThis, { [name]: inert() });
  loadReactDom();
  goTo(scenario.address);
  const stage = document.getElementById("root")!;
  const mocks = () => run.workspace.handlers.flatMap((id) => Object.values(loadModule(id)).flat());
  serveWith(mocks);

  if (!scenario.parts.length) {
    startApp((element) => render(stage, guarded(element, mounting), mounting));
    return { found: true, candidates: [] };
  }
  if (scenario.around === "app") {
    startApp((element) => render(document.createElement("div"), backstage(guarded(element, mounting)), mounting));
    await mounting.wait(() => Boolean(bestPlace()?.isRight));
  }

  goOnStage();
  const { element, ...mounted } = elementOf(scenario, mocks);
  if (!element) return mounted;
  const place = scenario.around === "app" && bestPlace();
  if (place) stageAt(place.file, guarded(element, mounting));
  else render(stage, guarded(inProviders(element, scenario), mounting), mounting);
  run.observed.place = place && place.isRight ? place.file : null;
  return mounted;
}

function goTo(address: string): void {
  History.prototype.replaceState.call(history, null, "", address);
  if (run.workspace.isNext) load(ROUTER).startAt(address, run.scenario.params);
}

/** As a person would with the back button, if the component has led the app to another page. */
export function comeBack(): boolean {
  const address = displacedFrom();
  if (!address) return false;
  run.observed.redirected = true;
  goTo(address);
  noteNavigation();
  window.dispatchEvent(new PopStateEvent("popstate"));
  return true;
}

function serveWith(find: () => any[]): void {
  setHandlers(async (request) => {
    const handlers = find().filter((each) => typeof each?.run === "function" && each.info);
    for (const handler of handlers) {
      const result = await handler.run({ request: request.clone(), requestId: "1" });
      if (result?.response) return result.response;
    }
  });
}

/** An app that fails to start gives no providers, which shows in what the component then lacks. */
function startApp(onRender: (element: unknown) => void): void {
  const { entry } = run.workspace;
  hooks.onRender = onRender;
  try {
    if (entry) return withAnyContainer(() => loadModule(entry));
    onRender(inLayouts(probeFor(PLACE_OF_A_PAGE, () => null)));
  } catch (error) {
    if (!run.scenario.parts.length) throw error;
  }
}

function inLayouts(Page: any): unknown {
  const { layouts, isNext } = run.workspace;
  const { createElement } = load("react");
  const params = Object.assign(Promise.resolve(run.scenario.params), run.scenario.params);
  const around = (children: unknown, id: string) => {
    const Layout = loadModule(id).default;
    return createElement(isNext ? served(Layout) : Layout, { params, Component: Page, pageProps: {} }, children);
  };
  return layouts.reduceRight(around, createElement(Page));
}

/** The scenario's component in the app's layouts, as one tree, from modules that are run afresh. */
export function wholePage(): unknown {
  forgetModules();
  const { element } = elementOf(run.scenario, () => []);
  return run.scenario.around === "app" ? inLayouts(() => element) : inProviders(element, run.scenario);
}

/** The entry looks for an element of the project's own index.html. */
function withAnyContainer(work: () => void): void {
  for (const name of ["getElementById", "querySelector"] as const)
    document[name] = (text: string) =>
      (Document.prototype[name] as any).call(document, text) ??
      (/^#?[\w-]+$/.test(text) ? document.createElement("div") : null);
  try {
    work();
  } finally {
    for (const name of ["getElementById", "querySelector"]) Reflect.deleteProperty(document, name);
  }
}

function inProviders(element: unknown, { around }: Scenario): unknown {
  const { createElement } = load("react");
  const { libraries } = run.workspace;
  if (around === "libraries")
    return createElement(
      load(LIBRARIES).inProviders(() => element, Object.fromEntries(libraries.map((each) => [each, load(each)]))),
    );
  // With no probe in it, the app can still lend the values that its providers have now.
  const deepest =
    allFibers()
      .map(providersAbove)
      .sort((a, b) => b.length - a.length)[0] ?? [];
  return deepest
    .slice(0, -1)
    .reduce((inner, each) => createElement(each.type, { value: each.memoizedProps.value }, inner), element);
}

function elementOf({ parts, isStory }: Scenario, mocks: () => unknown[]): Mounted & { element?: unknown } {
  const { createElement } = load("react");
  const last = parts.at(-1)!;
  if (isStory) {
    if (!canRun(loadModule(last.module), last.export!)) return { found: false, candidates: [] };
    const { Story, handlers } = storyComponent(loadModule(last.module), last.export!);
    serveWith(() => [...handlers, ...mocks()]);
    return { element: createElement(Story), found: true, candidates: [] };
  }
  const { component, candidates } = choose(last);
  if (!component) return { found: false, candidates };
  const typeOf = (part: Part) =>
    withProps(run.workspace.isNext ? served(choose(part).component) : choose(part).component, part, part === last);
  const wrap = (children: unknown, part: Part) => createElement(typeOf(part), null, children);
  return { element: parts.slice(0, -1).reduceRight(wrap, createElement(typeOf(last))), found: true, candidates };
}

function choose(part: Part): { component: any; candidates: string[] } {
  const exported = loadModule(part.module);
  const name = part.export ?? ("default" in exported ? "default" : null);
  if (name) return { component: isComponent(exported[name]) ? exported[name] : null, candidates: [name] };
  const candidates = Object.keys(exported).filter(
    (each) => /^\p{Lu}/u.test(each) && isComponent(exported[each]) && !exported[each].Provider,
  );
  const distinct = new Set(candidates.map((each) => exported[each]));
  return { component: distinct.size === 1 ? exported[candidates[0]] : null, candidates };
}

const WRAPPERS = ["react.memo", "react.forward_ref", "react.lazy", "react.context", "react.consumer"].map((name) =>
  Symbol.for(name),
);

export function isComponent(value: any): boolean {
  return typeof value === "function" || WRAPPERS.includes(value?.$$typeof);
}

export const allFibers = () => roots.flatMap((root) => [...fibersIn(root._internalRoot.current)]);

/** The exports of the file under check that are in the page now. */
export function mountedExports(fibers: any[]): string[] {
  const { id } = run.workspace.modules[0];
  const types = new Set(fibers.map((each) => each.elementType));
  const exported = isLoaded(id) ? loadModule(id) : {};
  return Object.keys(exported).filter(
    (name) => isComponent(exported[name]) && types.has(run.workspace.isNext ? served(exported[name]) : exported[name]),
  );
}

/** The contexts that were missing, and those that the made-up children are given. */
export function contexts(fibers: any[]) {
  const children = fibers.filter((each) => isContent(each.memoizedProps));
  return { missing: missingContexts(), provided: children.flatMap(providersAbove).map(contextIdOf) };
}
