// The page's module system. Prebuilt files only register a factory; it runs when something first requires it.
import { apart } from "./random";

type Require = (id: string) => any;
type Factory = (require: Require, module: { exports: any }, exports: any) => void;

/** For each specifier: the id of its factory, and whether the module is that factory's default export. */
export type Links = Record<string, [id: string, unwrap: boolean]>;

const factories = new Map<string, Factory>();
const loaded = new Map<string, { exports: any }>();
const links: Links = Object.create(null);

export function link(more: Links): void {
  Object.assign(links, more);
}

export function load(specifier: string): any {
  const [id, unwrap] = links[specifier] ?? [specifier, false];
  let module = loaded.get(id);
  if (!module) {
    const factory = factories.get(id);
    if (!factory) throw new Error(`Cannot find module '${specifier}'`);
    loaded.set(id, (module = { exports: {} }));
    try {
      apart(() => factory(load, module!, module!.exports));
    } catch (error) {
      loaded.delete(id);
      throw error;
    }
  }
  return unwrap ? module.exports.default : module.exports;
}

/** A module whose exports are made when they are first read. `names` is joined by commas. */
function lazy(names: string, make: (name: string) => unknown): object {
  const made = new Map<string | symbol, unknown>([["__esModule", true]]);
  let all: Set<string | symbol> | undefined;
  const known = () => (all ??= new Set(names.split(",")));
  const get = (_: object, name: string | symbol) => {
    if (typeof name === "string" && !made.has(name))
      made.set(
        name,
        apart(() => make(name)),
      );
    return made.get(name);
  };
  return new Proxy(
    {},
    {
      get,
      has: (_, name) => known().has(name),
      ownKeys: () => [...known()],
      getOwnPropertyDescriptor: (target, name) =>
        known().has(name) ? { enumerable: true, configurable: true, get: () => get(target, name) } : undefined,
    },
  );
}

export const define = (id: string, factory: Factory) => void factories.set(id, factory);

export function acceptDefinitions(): void {
  Object.defineProperty(window, "gridweave", { value: { define, lazy } });
}
