// The props of a part. A callback does what a parent would: a value that it is given comes back.
import { load } from "../modules";
import { fitted, onNewProps, spied } from "./acceptance";
import { guess } from "./guesses";
import { run } from "./run";
import type { Form, Part, Shape } from "./types";
import { goesOnWith, usageOf } from "./usage";
import { isBoolean, make, presentIn, shapeOf } from "./values";

type Props = Record<string, any>;

const UNTYPED = 0;
const content = new WeakSet<object>();

let lastMade: Props = {};

export const madeProps = () => lastMade;

/** Whether these are the props of an element that was made up as a part's children. */
export const isContent = (props: object) => content.has(props);

function propsShape(id: number, isObserved: boolean): Shape {
  const members = presentIn(id);
  if (isObserved) run.observed.picks = Math.max(run.observed.picks, members.length);
  const shape = shapeOf(members[run.scenario.pick % members.length]);
  if (shape.props) return shape;
  return {
    kind: "object",
    props: Object.fromEntries(usageOf("props").members.map((name) => [name, [UNTYPED, false]])),
  };
}

/** `isObserved` tells that the ways in which they could differ are to be noted. */
function makeProps({ shape: id, form, given, exact, omitted, flags }: Part, isObserved: boolean): Props {
  const { observed } = run;
  const made: Props = { ...exact };
  const onChoice = (other: Form | null, members = 1) => {
    if (isObserved && other && !observed.forms.includes(other)) observed.forms.push(other);
    if (isObserved) observed.picks = Math.max(observed.picks, members);
  };
  for (const [name, [each, isOptional]] of Object.entries(id === null ? {} : propsShape(id, isObserved).props!)) {
    if (omitted.includes(name) || (exact && (isOptional || name in exact))) continue;
    if (isOptional) onChoice("minimal");
    if (isOptional && form === "minimal" && !(name in flags)) continue;
    const kind = shapeOf(presentIn(each)[0]).kind;
    const mayBeAbsent = isOptional || kind === "unknown" || presentIn(each).length < (shapeOf(each).of?.length ?? 0);
    const making = { name, form, index: 0, within: [], onChoice };
    if (kind === "unknown") onChoice("empty");
    const isGiven =
      name in given &&
      !run.scenario.pick &&
      (form !== "empty" || kind === "promise" || kind === "object") &&
      (form !== "null" || !hasNull(each));
    const own = kind === "unknown" ? untyped(name, form) : make(each, making);
    const value = isGiven ? given[name] : own;
    const isSwitch =
      typeof value === "boolean" &&
      (kind !== "literal" || presentIn(each).length > 1) &&
      (kind === "unknown" || isBoolean(each));
    if (isSwitch || (mayBeAbsent && goesOnWith(name) === false)) {
      const isOn = flags[name] ?? goesOnWith(name) ?? form !== "minimal";
      if (isObserved) observed.flags[name] = isOn;
      made[name] = isSwitch ? isOn : isOn ? (value ?? "Something went wrong") : isOptional ? undefined : null;
    } else
      made[name] =
        isGiven && kind === "promise"
          ? Object.assign(Promise.resolve(value), value, { status: "fulfilled", value })
          : value;
    observed.madeUp ||= !exact || typeof made[name] !== "function";
    observed.hasChildren ||= name === "children";
    if (name === "children" && value?.props) content.add(value.props);
  }
  if (isObserved) observed.props = Object.entries(made).flatMap(inBrief).join(", ");
  return made;
}

function inBrief([name, value]: [string, any]): string[] {
  if (
    typeof value === "function" ||
    value === undefined ||
    (value === "" && name === "className") ||
    name === "children"
  )
    return [];
  if (Array.isArray(value)) return [`${name}=[${value.length ? `${value.length} items` : ""}]`];
  if (!value || typeof value !== "object")
    return [`${name}=${typeof value === "string" ? JSON.stringify(value) : value}`];
  const lacking = Object.keys(value).filter(
    (key) => value[key] === null || (Array.isArray(value[key]) && !value[key].length),
  );
  return [`${name}={${[...lacking.slice(0, 4).map((key) => `${key}: ${value[key] && "[]"}`), "…"].join(", ")}}`];
}

const hasNull = (id: number) => shapeOf(id).of?.some((each) => shapeOf(each).kind === "null");

const untyped = (name: string, form: Form) =>
  name === "children" ? load("react").createElement("span", null, "Content") : guess(name, form);

/** The prop that a callback changes, by React's conventions. */
function controlledBy(callback: string, props: Props): string | undefined {
  const named = /^on(\w*?)Change$|^set(\w+)$/.exec(callback);
  const word = named?.[1] ?? named?.[2];
  if (word === undefined) return;
  const names = word ? [word[0].toLowerCase() + word.slice(1), `is${word}`] : ["value", "checked"];
  return names.find((each) => each in props);
}

/** Those that an acceptance test gives, fitted to the part's types. */
function fromTheTest(props: Props, { shape }: Part): Props {
  const types = shape === null ? {} : propsShape(shape, false).props!;
  return Object.fromEntries(
    Object.entries(props).map(([name, value]) => [name, fitted(value, types[name]?.[0])]),
  );
}

function withSpies(props: Props, { shape }: Part): Props {
  for (const name of run.scenario.callbacks) {
    const type = shape === null ? undefined : propsShape(shape, false).props![name]?.[0];
    const made = type && make(type, { name, form: "full", index: 0, within: [] });
    props[name] = spied(name, props[name] ?? made);
  }
  return props;
}

/** A component that holds the part's props as its state. */
export function withProps(Component: any, part: Part, isObserved: boolean): (more: Props) => unknown {
  const { createElement, useMemo, useState } = load("react");
  const made = makeProps(part, isObserved);
  if (isObserved) lastMade = made;
  const first = isObserved ? withSpies({ ...made, ...fromTheTest(run.scenario.props, part) }, part) : made;
  return function Parent(more: Props) {
    const [changed, setChanged] = useState({});
    if (isObserved) onNewProps((props) => setChanged((now: Props) => ({ ...now, ...fromTheTest(props, part) })));
    const callbacks = useMemo(() => {
      const controlling = Object.keys(first).filter(
        (name) => typeof first[name] === "function" && controlledBy(name, first),
      );
      const entries = controlling.map((name) => {
        const prop = controlledBy(name, first)!;
        const change = (value: any, ...rest: unknown[]) => {
          const given = value?.nativeEvent ? value.target[prop === "checked" ? prop : "value"] : value;
          setChanged((now: Props) => ({
            ...now,
            [prop]: typeof given === "function" ? given({ ...first, ...now }[prop]) : given,
          }));
          return first[name](value, ...rest);
        };
        return [name, change];
      });
      return Object.fromEntries(entries);
    }, []);
    return createElement(Component, { ...first, ...callbacks, ...changed, ...more });
  };
}
