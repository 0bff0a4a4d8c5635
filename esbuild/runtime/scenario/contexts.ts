// Notes each context that is read with no provider above it.
import { load } from "../modules";
import { run } from "./run";

interface Known {
  id: string;
  fallback: unknown;
  /** The workspace's module that made it, if no package did. */
  module: string | null;
}

const known = new WeakMap<object, Known>();
const missing = new Map<string, string | null>();
let made = 0;
let ofTheApp: string[] = [];

/** Before any package is loaded. */
export function watchContexts(): void {
  const react = load("react");
  const { createContext, useContext, use } = react;
  react.createContext = (fallback: unknown) => {
    const context = createContext(fallback);
    known.set(context, { id: String(made++), fallback, module: null });
    return context;
  };
  const watching = (read: (context: any) => unknown) => (context: any) => {
    const value = read(context);
    const about = known.get(context);
    run.observed.usesApp ||= about !== undefined && ofTheApp.includes(about.id);
    if (
      about &&
      run.isOnStage &&
      value === about.fallback &&
      (about.module || value === undefined || (typeof value === "object" && !Object.keys(value ?? {}).length))
    ) {
      missing.delete(about.id);
      missing.set(about.id, about.module);
    }
    return value;
  };
  react.useContext = watching(useContext);
  if (use) react.use = watching(use);
}

/** A module of the workspace is run again for each scenario, and its contexts keep their ids. */
export function claimContext(context: object, module: string, ordinal: number): void {
  Object.assign(known.get(context) ?? {}, { id: `${module}#${ordinal}`, module });
}

export function forgetMissing(): void {
  missing.clear();
  ofTheApp = [];
}

/** These are the app's own. The outermost only tells what is backstage. */
export const watchReadsOf = (providers: any[]) => void (ofTheApp = providers.slice(0, -1).map(contextIdOf));

/** The last to be read comes first. */
export const missingContexts = () => [...missing].reverse();

/** Those of them that one fiber has read. */
export function missingFor(fiber: any): [string, string | null][] {
  const ids = new Set();
  for (let read = fiber?.dependencies?.firstContext; read; read = read.next) ids.add(known.get(read.context)?.id);
  return missingContexts().filter(([id]) => ids.has(id));
}

/** Whether the last context that it read is one of them. */
export function hasJustMissed(fiber: any): boolean {
  let read = fiber?.dependencies?.firstContext;
  while (read?.next) read = read.next;
  return Boolean(read) && missing.has(known.get(read.context)?.id ?? "");
}

const PROVIDER = 10;

/** The fibers that provide a context, from this one up. */
export function providersAbove(fiber: any): any[] {
  const found = [];
  for (; fiber; fiber = fiber.return) if (fiber.tag === PROVIDER) found.push(fiber);
  return found;
}

export const contextIdOf = (provider: any) => known.get(provider.type._context ?? provider.type)?.id ?? "";

export function* fibersIn(root: any): Generator<any> {
  for (const pending = [root]; pending.length;) {
    const fiber = pending.pop();
    yield fiber;
    for (let child = fiber.child; child; child = child.sibling) pending.push(child);
  }
}
