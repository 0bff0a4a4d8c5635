// Runs the workspace's own modules. They are run afresh for each scenario, while the packages stay loaded.
import { load } from "./modules";
import { apart } from "./random";
import { boundariesOf } from "./scenario/boundaries";
import { claimContext } from "./scenario/contexts";
import { anything, inert } from "./scenario/guesses";
import { formOfAnswers, later } from "./scenario/network";
import { run } from "./scenario/run";
import { served } from "./scenario/server";
import { probeFor } from "./scenario/shell";
import type { Module } from "./scenario/types";

export const MODULE_FILE = /[ (]module-(\d+)\.js:(\d+):(\d+)/g;
export const fileOf = (index: number) => `module-${index}.js`;
/** The id of whatever only a server can load. */
const SERVER = "gridweave:server";

export const hooks = {
  /** What the code of the module with this index gets for a package. */
  watch: (_specifier: string, real: any, _index: number): unknown => real,
  /** Takes the element that the app's entry renders. */
  onRender: (_element: unknown) => {},
  /** The global names that the modules run from now on do not find, as on a server. */
  hidden: [] as string[],
};

const factories: Function[] = [];
let indexes: Map<string, number> | undefined;
let loaded = new Map<string, { exports: any }>();

export const forgetModules = () => void (loaded = new Map());
const indexOf = (id: string) =>
  (indexes ??= new Map(run.workspace.modules.map((each, index) => [each.id, index]))).get(id);
export const isLoaded = (id: string) => loaded.has(id);

// oxlint-disable-next-line no-eval -- Running the component is what this page is for.
const evaluate = (script: string) => (0, eval)(script);

function without(names: string[], script: string): Function {
  const get = (own: any, name: string) => (names.includes(name) ? undefined : own[name]);
  return evaluate(`(globalThis,${names})=>${script}`)(new Proxy(window, { get }));
}

export function loadModule(id: string): any {
  const index = indexOf(id)!;
  if (!loaded.has(id)) {
    const [source, module] = [run.workspace.modules[index], { exports: {} }];
    // The code starts on the second line, which those who map positions allow for.
    const wrapped = `(function(require,module,exports,process,$gw){"use strict";\n${source.code}\n})\n//# sourceURL=${fileOf(index)}`;
    const factory = hooks.hidden.length ? without(hooks.hidden, wrapped) : (factories[index] ??= evaluate(wrapped));
    const given = { ...boundariesOf(source), env: variables, glob, remote };
    loaded.set(id, module);
    try {
      const work = () =>
        factory(requireIn(source, index), module, module.exports, { env: variables, browser: true }, given);
      if (index) apart(work);
      else work();
    } catch (error) {
      loaded.delete(id);
      // It may have refused a placeholder.
      run.observed.madeUp ||= run.observed.readsVariables;
      throw error;
    }
  }
  return loaded.get(id)!.exports;
}

const FIXED = {
  NODE_ENV: "development",
  MODE: "development",
  DEV: true,
  PROD: false,
  SSR: false,
  BASE_URL: "/",
  PUBLIC_URL: "",
};

/** No variable has its real value. Outside a project there are none. */
const variables = new Proxy(FIXED as Record<string, unknown>, {
  get(own, name) {
    if (typeof name === "symbol" || name in own || !run.workspace.isProject || /^(then|toJSON|_.*)$/.test(name))
      return own[name as string];
    run.observed.readsState = run.observed.readsVariables = true;
    return run.workspace.variables[name] ?? "https://placeholder.invalid";
  },
  ownKeys: (own) => Object.keys({ ...own, ...run.workspace.variables }),
  getOwnPropertyDescriptor: (own, name): PropertyDescriptor | undefined =>
    name in own || name in run.workspace.variables
      ? { value: variables[name as string], enumerable: true, configurable: true, writable: true }
      : undefined,
});

const glob = () => ((run.observed.madeUp = run.observed.guessed = true), {});

/** A function that would run on the server is one more request. */
const remote = () => (run.onEffect(), later().then(() => anything(formOfAnswers())));

/** esbuild copies a module's names when it is imported, so those that are not known beforehand come from a prototype. */
const open = (read: (name: string) => unknown): object =>
  Object.create(
    new Proxy(
      {},
      { get: (_, name) => (typeof name === "string" && name !== "then" ? read(name) : undefined), has: () => true },
    ),
    {
      __esModule: { value: true },
    },
  );

export const isThrownByOwnCode = (error: any) =>
  Boolean(/\n +at .*/.exec(String(error?.stack))?.[0].match(MODULE_FILE));

function requireIn(source: Module, index: number) {
  let contexts = 0;
  return (specifier: string) => {
    try {
      return require(specifier);
    } catch (error) {
      // What a server component imports, other than components, may well not load in a browser.
      const isItsOwnFault = isThrownByOwnCode(error) && !run.observed.guessed && !run.observed.readsVariables;
      if (!source.isServed || isItsOwnFault || /x$/.test(source.links[specifier] ?? "")) throw error;
      return open(() => inert(remote));
    }
  };

  function require(specifier: string): unknown {
    const id = source.links[specifier] ?? specifier;
    if (id === SERVER) return open(() => inert(remote));
    if (source.probes[specifier]) return withProbes(id, source.probes[specifier]);
    if (indexOf(id) !== undefined) return loadModule(id);
    const real: any = hooks.watch(id, load(id), index);
    if (id === "react")
      return {
        ...real,
        createContext: (fallback: unknown) => claimed(real.createContext(fallback), source.id, contexts++),
      };
    if (id === "react/jsx-dev-runtime" && run.workspace.isProject) {
      const { Fragment, StrictMode } = load("react");
      const jsxDEV = (type: unknown, ...rest: unknown[]) => {
        // When the app itself is run, it is on stage from the first element that the file under check makes.
        run.isOnStage ||= !index && !run.scenario.parts.length;
        run.observed.hasStrictMode ||= type === StrictMode;
        return real.jsxDEV(
          type === StrictMode && index ? Fragment : run.workspace.isNext ? served(type) : type,
          ...rest,
        );
      };
      return { ...real, jsxDEV };
    }
    if (id.startsWith("react-dom") && source.id === run.workspace.entry) {
      const root = { render: hooks.onRender, unmount() {} };
      return {
        ...real,
        createRoot: () => root,
        hydrateRoot: (_: unknown, element: unknown) => (root.render(element), root),
        render: root.render,
      };
    }
    return real;
  }
}

const claimed = (context: object, module: string, ordinal: number) => (claimContext(context, module, ordinal), context);

function withProbes(id: string, names: string[]): object {
  const made = new Map<string, unknown>();
  const index = indexOf(id);
  const real = (name: string) => (index === undefined ? undefined : loadModule(id)[name]);
  return open((name) => {
    const isProbed = names.includes(name) || (names.includes("*") && /^(\p{Lu}|default$)/u.test(name));
    if (!isProbed) return real(name);
    const shown = () => (run.workspace.isNext ? served(real(name)) : real(name));
    return made.get(name) ?? made.set(name, probeFor(index !== 0 ? id : `${id}#${name}`, shown)).get(name);
  });
}
