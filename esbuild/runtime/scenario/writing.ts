// Writes made-up props out as source code, for an export that must show a component which needs them.
import { load } from "../modules";

const DEEPEST = 12;

export function written(value: any, depth = 0): string {
  const inner = (each: unknown) => written(each, depth + 1);
  if (value === undefined || depth > DEEPEST) return "undefined";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") {
    const result = inner(value({}));
    return result === "undefined" ? "() => {}" : `() => (${result})`;
  }
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  if (load("react").isValidElement(value))
    return `<${value.type}>{${inner(value.props.children ?? null)}}</${value.type}>`;
  if (Array.isArray(value)) return `[${value.map(inner).join(", ")}]`;
  if (value instanceof Promise) return `Promise.resolve(${inner((value as any).value)})`;
  if (value instanceof Date) return `new Date(${inner(value.toJSON())})`;
  if (value instanceof Set || value instanceof Map) return `new ${value.constructor.name}(${inner([...value])})`;
  if (value instanceof URL) return `new URL(${inner(value.href)})`;
  if (value instanceof File) return `new File(["Sample"], ${inner(value.name)})`;
  if (value instanceof Error) return `new Error(${inner(value.message)})`;
  return `{ ${Object.entries(value)
    .map(([name, each]) => `${inner(name)}: ${inner(each)}`)
    .join(", ")} }`;
}
