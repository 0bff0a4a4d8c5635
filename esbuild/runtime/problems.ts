// Collects what goes wrong in the page. What it amounts to is decided in Python.
import { hasJustMissed, missingFor } from "./scenario/contexts";
import { isOurs } from "./scenario/network";
import { run } from "./scenario/run";
import { isRedirect } from "./scenario/server";
import {
  type Frame,
  invalidSite,
  isRenderingOwn,
  lastUpdate,
  objectChild,
  renderingFiber,
  renderingSite,
} from "./sites";
import { effectWithResult } from "./trace/effects";
import { MODULE_FILE, isThrownByOwnCode } from "./workspace";

type Kind = "thrown" | "rejected" | "caught" | "endless" | "console" | "request";

interface Problem {
  kind: Kind;
  name: string;
  message: string;
  /** Positions in the compiled modules, innermost first. */
  frames: Frame[];
  /** The element that React was working on, in the source. */
  site: Frame | null;
  /** Which of its children is at fault. */
  child: number | null;
  /** Where state was being set over and over, in the compiled modules. */
  updateFrames: Frame[];
  componentFrames: Frame[];
  /** The last effect that returned something other than a function. */
  effectFrames: Frame[];
  /** It happened inside an element that the file under check made. */
  isInside: boolean;
  /** A page with a network, devices and an origin of its own would not have met it. */
  isOurs: boolean;
  /** The contexts that the failing component read with no provider above it. */
  lacks: [id: string, module: string | null][];
  /** It read no other context after one of them. */
  hasJustMissed: boolean;
  /** A package threw it. */
  isInAPackage: boolean;
}

const MOST_OF_A_KIND = 20;
const LONGEST_MESSAGE = 600;
const REFUSALS = ["SecurityError", "NotAllowedError", "NotSupportedError", "NetworkError"];

let found: Problem[] = [];
const counts = new Map<Kind, number>();
const seen = new Set<string>();
let down = false;

export const crashed = () => down;

export function forgetProblems(): void {
  [found, down] = [[], false];
  counts.clear();
  seen.clear();
}

/** A package that has stayed loaded may complain of being set up again. */
export const forgetConsole = () => void (found = found.filter((each) => each.kind !== "console"));

export function takeProblems(): Problem[] {
  const taken = found;
  found = [];
  return taken;
}

function framesOf(stack: unknown): Frame[] {
  return [...String(stack).matchAll(MODULE_FILE)].slice(0, 20).map(([, ...place]) => place.map(Number) as Frame);
}

function describe(value: any): string {
  try {
    return typeof value === "object" && value ? String(value.message ?? JSON.stringify(value)) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** `fatal` means that React took the page down. */
export function note(
  kind: Kind,
  error: any,
  { componentStack = "", fatal = false, cause = undefined as unknown } = {},
): void {
  if (run.workspace?.isProject && isRedirect(error)) return void (run.observed.redirected = true);
  down ||= fatal;
  const message = describe(error).slice(0, LONGEST_MESSAGE).toWellFormed();
  const count = counts.get(kind) ?? 0;
  if (!fatal && (count >= MOST_OF_A_KIND || seen.has(kind + message))) return;
  seen.add(kind + message);
  counts.set(kind, count + 1);
  found.push({
    kind,
    name: error instanceof Error ? String(error.name) : "",
    message,
    frames: framesOf(error?.stack),
    site: (message.startsWith("Element type is invalid") ? invalidSite() : null) ?? renderingSite(),
    child: message.startsWith("Objects are not valid") ? objectChild() : null,
    updateFrames: framesOf(lastUpdate()?.stack),
    componentFrames: framesOf(componentStack),
    effectFrames: effectWithResult(),
    isInside: isRenderingOwn(),
    lacks: missingFor(renderingFiber()),
    hasJustMissed: hasJustMissed(renderingFiber()),
    isInAPackage: !isThrownByOwnCode(error),
    isOurs: [error, cause].some(
      (each) => isOurs(each) || (each instanceof DOMException && REFUSALS.includes(each.name)),
    ),
  });
}

export function noteEndlessUpdates(): void {
  note("endless", "", { fatal: true });
}

/** Runs a callback as the browser would: if it throws, that is reported and the rest goes on. */
export function attempt(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    note("thrown", error);
  }
}

export function watchProblems(): void {
  Error.stackTraceLimit = 40;
  window.addEventListener("error", (event) => {
    event.preventDefault();
    note("thrown", event.error ?? event.message);
  });
  window.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    note("rejected", event.reason);
  });
  // The browser would keep every logged object alive for a debugger that never comes.
  for (const name of ["log", "info", "debug", "table", "dir", "trace"] as const) console[name] = () => {};
  console.error = console.warn = (first?: unknown, ...rest: unknown[]) => {
    const cause = [first, ...rest].find((each) => each instanceof Error);
    const filled = describe(first).replace(/%[sdioOc]/g, () => (rest.length ? describe(rest.shift()) : ""));
    note("console", new Error([filled, ...rest.map(describe)].join(" ")), { cause });
  };
}
