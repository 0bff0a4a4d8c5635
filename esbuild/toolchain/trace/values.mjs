// Has a script show the page what it compares, looks up, converts and listens for: see runtime/trace/values.ts.
// `$saw` gives back its first argument, so the script does what it did.
import { again, isFlag, nameOf } from "./nodes.mjs";

/**
 * @typedef {import("./nodes.mjs").Node} Node
 * @typedef {(node: Node, before: string, after: string) => void} Wrap
 */

const EQUALITIES = new Set(["===", "!==", "==", "!="]);
const ORDERS = new Set(["<", "<=", ">", ">="]);
const SEARCHES = new Set(["includes", "indexOf", "has", "startsWith", "endsWith"]);
const WATCHED_CALLS = new Map([
  ["Number", "number"],
  ["parseFloat", "number"],
  ["parseInt", "number"],
  ["isNaN", "number"],
  ["Date", "date"],
  ["URL", "url"],
  ["addEventListener", "listen"],
  ["removeEventListener", "unlisten"],
  ["requestAnimationFrame", "frame"],
]);

/**
 * @param {Node} node
 * @param {Wrap} wrap
 * @param {boolean} isInLoop There, arithmetic is left alone, as it may run millions of times.
 */
export function showValues(node, wrap, isInLoop) {
  const show = (/** @type {Node} */ value, /** @type {string} */ kind, other = "0") =>
    wrap(value, "$saw((", `),"${kind}",${node.start},${other})`);

  switch (node.type) {
    case "BinaryExpression": {
      const { left, right, operator } = node;
      if (operator === "in" && left.type !== "PrivateIdentifier" && again(right)) return show(left, "in", again(right));
      if (!EQUALITIES.has(operator) && (isInLoop || !ORDERS.has(operator))) return;
      if (isFlag(left) || isFlag(right) || left.operator === "typeof") return;
      show(left, "left", left.object && nameOf(left) === "length" ? again(left.object) : undefined);
      return show(right, EQUALITIES.has(operator) ? "==" : operator);
    }
    case "SwitchStatement":
      return show(node.discriminant, "switch");
    case "SwitchCase":
      return node.test && show(node.test, "case");
    case "UnaryExpression":
      return node.operator === "+" && !isInLoop && show(node.argument, "number");
    case "MemberExpression": {
      if (!node.computed || isInLoop || node.property.type === "Literal") return;
      const { left, right } = node.property;
      const [object, key] = [again(node.object), again(right?.type === "Literal" ? left : node.property)];
      // In this form an error's message still names the key.
      return object && key && wrap(node.property, `$saw(${key},"at",${node.start},${object}),`, "");
    }
    case "CallExpression":
    case "NewExpression": {
      const [name, [first]] = [nameOf(node.callee), node.arguments];
      if (!first || first.type === "SpreadElement") return;
      const searched = SEARCHES.has(name) && node.callee.object && again(node.callee.object);
      if (searched) return show(first, "in", searched);
      const kind = WATCHED_CALLS.get(name);
      return kind && show(first, kind);
    }
  }
}
