// Collects what goes wrong in the page. What it amounts to is decided in Python.
import { COMPONENT_FILE } from "./mount";
import { type Site, invalidSite, lastUpdate, objectChild, renderingSite } from "./sites";

type Kind = "thrown" | "rejected" | "caught" | "endless" | "console" | "request";

interface Problem {
  kind: Kind;
  name: string;
  message: string;
  /** Positions in the bundled script, innermost first. */
  frames: Site[];
  /** The element that React was working on, in the source. */
  site: Site | null;
  /** Which of its children is at fault. */
  child: number | null;
  /** Where state was being set over and over, in the bundled script. */
  updateFrames: Site[];
  componentFrames: Site[];
}

const MOST_OF_A_KIND = 20;
const LONGEST_MESSAGE = 600;
const FRAME = new RegExp(`[ (]${COMPONENT_FILE}:(\\d+):(\\d+)`, "g");

let found: Problem[] = [];
const counts = new Map<Kind, number>();
const seen = new Set<string>();
let down = false;

export const crashed = () => down;

export function takeProblems(): Problem[] {
  const taken = found;
  found = [];
  return taken;
}

function framesOf(stack: unknown): Site[] {
  return [...String(stack).matchAll(FRAME)].slice(0, 10).map(([, line, column]) => [Number(line), Number(column)]);
}

function describe(value: any): string {
  try {
    return typeof value === "object" && value ? String(value.message ?? JSON.stringify(value)) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** `fatal` means that React took the page down. */
export function note(kind: Kind, error: any, { componentStack = "", fatal = false } = {}): void {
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
    const filled = describe(first).replace(/%[sdioOc]/g, () => (rest.length ? describe(rest.shift()) : ""));
    note("console", new Error([filled, ...rest.map(describe)].join(" ")));
  };
}
