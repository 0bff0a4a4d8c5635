// Runs a bundled component and mounts it, for the check and the preview alike.
import { define, load } from "./modules";

export const COMPONENT_FILE = "component.js";
// Among a project's modules: the file being checked, and a preview file that is mounted in its place.
const CHECKED = "gridweave:checked";
const MOUNTED = "gridweave:mounted";

interface Mounting {
  script: string;
  /** A project's own modules, by id. */
  sources: Record<string, string>;
  /** What the component's own code gets for an import. */
  require(specifier: string): unknown;
  onUncaught(error: unknown, componentStack: string): void;
  onCaught(error: unknown, componentStack: string): void;
  /** Called while React renders, before the component. */
  onRender?(): void;
}

type Info = { componentStack?: string };

interface Mounted {
  /** Null unless exactly one export could be meant. */
  component: any;
  candidates: string[];
}

function run(script: string, file: string, require: unknown, module: { exports: unknown }): void {
  // The script starts on the second line, which those who map positions allow for.
  const wrapped = `(function(require,module,exports,process){"use strict";\n${script}\n})\n//# sourceURL=${file}`;
  // oxlint-disable-next-line no-eval -- Running the component is what this page is for.
  (0, eval)(wrapped)(require, module, module.exports, { env: { NODE_ENV: "development" } });
}

/** React 18 has no `onUncaughtError`, so a boundary at the root stands in for it. */
function guarded(element: unknown, onUncaught: Mounting["onUncaught"]): unknown {
  const { Component, createElement, version } = load("react");
  if (!version.startsWith("18.")) return element;
  class Boundary extends Component {
    state = { failed: false };
    static getDerivedStateFromError = () => ({ failed: true });
    componentDidCatch = (error: unknown, info: Info) => onUncaught(error, info.componentStack ?? "");
    render = () => (this.state.failed ? null : element);
  }
  return createElement(Boundary);
}

/** Where it can make events, React 18 throws each error at the window too, even one that a boundary catches. */
export function loadReactDom(): any {
  Object.defineProperty(document, "createEvent", { value: undefined, configurable: true });
  const client = load("react-dom/client");
  Reflect.deleteProperty(document, "createEvent");
  return client;
}

export function mount({ script, sources, require, onUncaught, onCaught, onRender }: Mounting): Mounted {
  const module = { exports: {} as Record<string, any> };
  const { createRoot } = loadReactDom();
  for (const [id, source] of Object.entries(sources)) define(id, (need, own) => run(source, "project.js", need, own));
  define(CHECKED, (_, own) => void (own.exports = module.exports));
  run(script, COMPONENT_FILE, require, module);

  const found = choose(MOUNTED in sources ? load(MOUNTED) : module.exports);
  if (!found.component) return found;
  const { createElement } = load("react");
  const Root = () => (onRender?.(), createElement(found.component));
  createRoot(document.getElementById("root"), {
    onUncaughtError: (error: unknown, info: Info) => onUncaught(error, info.componentStack ?? ""),
    onCaughtError: (error: unknown, info: Info) => onCaught(error, info.componentStack ?? ""),
    onRecoverableError() {},
  }).render(guarded(createElement(Root), onUncaught));
  return found;
}

function choose(exported: Record<string, any>): Mounted {
  if ("default" in exported)
    return { component: isComponent(exported.default) ? exported.default : null, candidates: ["default"] };
  const candidates = Object.keys(exported).filter(
    (name) => /^\p{Lu}/u.test(name) && isComponent(exported[name]) && !exported[name].Provider,
  );
  const distinct = new Set(candidates.map((name) => exported[name]));
  return { component: distinct.size === 1 ? exported[candidates[0]] : null, candidates };
}

const WRAPPERS = ["react.memo", "react.forward_ref", "react.lazy", "react.context", "react.consumer"].map((name) =>
  Symbol.for(name),
);

export function isComponent(value: any): boolean {
  return typeof value === "function" || WRAPPERS.includes(value?.$$typeof);
}
