// What the tracer needs to know of a syntax tree.

/** @typedef {any} Node */

export const isFunction = (/** @type {Node} */ node) => /Function(Expression|Declaration)$/.test(node?.type ?? "");

/** The name of a variable, or of the property that is read. */
export const nameOf = (/** @type {Node} */ node) =>
  node.type === "MemberExpression" ? (node.computed ? undefined : node.property.name) : node.name;

/**
 * @param {Node} node
 * @param {(child: Node) => void} visit
 */
export function eachChild(node, visit) {
  for (const name in node) {
    const value = node[name];
    if (typeof value !== "object" || !value) continue;
    if (value.type) visit(value);
    else if (Array.isArray(value)) for (const each of value) if (each) visit(each);
  }
}

const TIDYING = new Set(["trim", "toLowerCase", "toUpperCase", "toLocaleLowerCase"]);

/**
 * Code that gives the expression's value again, but for its spaces and letter case, and has no effect.
 * @param {Node} node
 * @returns {string | undefined}
 */
export function again(node) {
  switch (node.type) {
    case "Identifier":
      return node.name;
    case "ThisExpression":
      return "this";
    case "Literal":
      return /string|number/.test(typeof node.value) ? ascii(JSON.stringify(node.value)) : undefined;
    case "ChainExpression":
      return again(node.expression);
    case "ArrayExpression": {
      const items = node.elements.map((/** @type {Node} */ each) => each && again(each));
      return items.every(Boolean) ? `[${items}]` : undefined;
    }
    case "MemberExpression": {
      const object = node.property.type === "Identifier" && !node.computed && again(node.object);
      return object ? `${object}?.${node.property.name}` : undefined;
    }
    case "CallExpression":
      return node.callee.object && TIDYING.has(nameOf(node.callee)) ? again(node.callee.object) : undefined;
  }
}

/** A line separator in a string would move the lines below it. */
const ascii = (/** @type {string} */ text) =>
  text.replace(/[^ -~]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** `null`, `undefined`, `true` or `false`. */
export const isFlag = (/** @type {Node} */ node) =>
  node.operator === "void" || (node.type === "Literal" && (node.raw === "null" || typeof node.value === "boolean"));

/** What closes or clears something when state is set to it. */
export const isEmpty = (/** @type {Node} */ node) =>
  node.operator === "void" ||
  (node.type === "Literal" && !node.value) ||
  (node.elements ?? node.properties)?.length === 0;
