// What an acceptance test gives the component, and what the component does that a test may expect.
import { run } from "./run";
import type { Answer, Scenario } from "./types";
import { make, presentIn, shapeOf } from "./values";

type Props = Record<string, any>;

const DEEPEST = 6;
const MOST_KEPT = 200;
const USER_EVENTS =
  /^on((pointer|mouse|key|touch|focus|drag)\w*|(dbl)?click|blur|(before)?input|change|submit|reset|drop|toggle)$/;

interface Log {
  calls: { prop: string; args: unknown[] }[];
  requests: { method: string; url: string; body: unknown }[];
  /** The requests that wait for another answer. */
  waiting: (() => void)[];
  setProps?(props: Props): void;
}

const logs = new WeakMap<Scenario, Log>();
const log = (): Log =>
  logs.get(run.scenario) ?? logs.set(run.scenario, { calls: [], requests: [], waiting: [] }).get(run.scenario)!;

export const effects = () => ({ calls: log().calls, requests: log().requests });
export const onNewProps = (set: Log["setProps"]) => void (log().setProps = set);

/** In the middle of a test. */
export function give({ props, answers }: Pick<Scenario, "props" | "answers">): void {
  run.scenario.answers.push(...answers);
  for (const wake of log().waiting.splice(0)) wake();
  if (Object.keys(props).length) log().setProps?.(props);
}

/** A test writes JSON, and only what matters to it. The type tells what is a date, and what else must be there. */
export function fitted(value: any, id: number | undefined, index = 0): unknown {
  const shapes = id === undefined ? [] : presentIn(id).map(shapeOf);
  const having = (kind: string) => shapes.filter((each) => each.kind === kind);
  if (Array.isArray(value)) return value.map((each, at) => fitted(each, having("array")[0]?.item, at));
  if (typeof value === "string" && !having("string").length && shapes.some((each) => each.name === "Date"))
    return new Date(/^\d+-\d+-\d+$/.test(value) ? `${value}T00:00` : value);
  if (typeof value === "number" && shapes.length && shapes.length === having("string").length) return String(value);
  if (!value || typeof value !== "object" || having("object").length !== 1) return value;
  const whole = { ...value };
  for (const [key, [each, isOptional]] of Object.entries(having("object")[0].props ?? {})) {
    if (key in value) whole[key] = fitted(value[key], each, index);
    else if (!isOptional) whole[key] = make(each, { name: key, form: "full", index, within: [] });
  }
  return whole;
}

function asJson(value: any, depth = 0): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (value === null || value === undefined) return null;
  if (typeof value !== "object") return /^(number|boolean)$/.test(typeof value) ? value : `[${typeof value}]`;
  if (value instanceof Date) return value.toJSON();
  if (value.nativeEvent || value instanceof Event) return "[event]";
  if (value instanceof Node || depth >= DEEPEST) return "[object]";
  if (Array.isArray(value) || value instanceof Set)
    return [...value].slice(0, MOST_KEPT).map((each) => asJson(each, depth + 1));
  const entries = value instanceof Map || value instanceof FormData ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.slice(0, MOST_KEPT).map(([key, each]) => [key, asJson(each, depth + 1)]));
}

export const spied =
  (prop: string, callback: unknown) =>
  (...args: unknown[]) => {
    if (log().calls.length < MOST_KEPT) log().calls.push({ prop, args: args.map((each) => asJson(each)) });
    return typeof callback === "function" ? callback(...args) : undefined;
  };

export function noteRequest({ method, url }: Request, sent: unknown): void {
  if (!run.isOnStage || log().requests.length >= MOST_KEPT) return;
  const { pathname, search } = new URL(url);
  let body = asJson(sent);
  try {
    body = JSON.parse(body as string);
  } catch {
    // It is no JSON, and is compared as it is.
  }
  log().requests.push({ method, url: pathname + search, body });
}

/** The address may have more before its path, and more in its query. */
function isFor({ url, method }: Answer, request: Request): boolean {
  if (method && method.toUpperCase() !== request.method) return false;
  if (!url) return true;
  const [wanted, asked] = [new URL(url, "http://host"), new URL(request.url)];
  const path = (each: URL) => each.pathname.replace(/\/$/, "");
  return (
    path(asked).endsWith(path(wanted)) &&
    [...wanted.searchParams].every(([name, value]) => asked.searchParams.has(name, value))
  );
}

/** The last of those for it that name the most of its query. */
export function answerFor(request: Request): Answer | undefined {
  const detail = ({ url }: Answer) => (url ? 1 + new URL(url, "http://host").searchParams.size : 0);
  const fitting = run.scenario.answers.filter((each) => isFor(each, request));
  return fitting.sort((a, b) => detail(a) - detail(b)).at(-1);
}

export const nextAnswer = () => new Promise<void>((resolve) => log().waiting.push(resolve));

/** In an inert scenario no handler hears of what a person does, though a field still takes text and a box its tick. */
export function installInertia(): void {
  function swallow(event: Event): void {
    if (!run.scenario?.isInert) return;
    event.stopImmediatePropagation();
    if (event.type === "submit" || (event.target as Element).closest?.("a[href]")) event.preventDefault();
  }
  for (const name of [...Object.keys(HTMLElement.prototype), "onfocusin", "onfocusout"])
    if (USER_EVENTS.test(name)) window.addEventListener(name.slice(2), swallow, true);
}
