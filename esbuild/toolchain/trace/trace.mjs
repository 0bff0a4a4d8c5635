// Rewrites a compiled module so that it tells the page what it does. Text is only put in, and never a line.
//
// V8 can count blocks itself, but it reports those of React and every package too, which makes a move 40% slower.
// @ts-expect-error The bindings come without types.
import { parseSync } from "oxc-parser/src-js/bindings";
import { Blocks, newCode } from "./blocks.mjs";
import { eachChild, isFunction } from "./nodes.mjs";
import { showValues } from "./values.mjs";

/** @typedef {import("./nodes.mjs").Node} Node */

// The script also runs where nothing listens, as in a preview.
const HEAD = "var{$ran=[],$saw=(v)=>v}=globalThis.gridweaveTrace?.()??{};";

/** The bundler's helpers come first, and their names start with two underscores. */
const isHelper = (/** @type {Node} */ statement) =>
  (statement.declarations?.[0].id ?? statement.expression?.callee)?.name?.startsWith("__");

/** @param {{ script: string, hasBlocks: boolean }} given */
export function trace({ script, hasBlocks }) {
  const { program, errors } = parseSync("module.js", script, { sourceType: "script", preserveParens: false });
  const { body } = JSON.parse(program).node;
  /** @type {[at: number, order: number, text: string][]} */
  const insertions = [[0, -Infinity, HEAD]];
  /** @type {import("./values.mjs").Wrap} */
  function wrap({ start, end }, before, after) {
    // Outer nodes are met first. At one place they open first and close last, and all closing precedes all opening.
    if (before) insertions.push([start, insertions.length, before]);
    if (after) insertions.push([end, -insertions.length, after]);
  }
  const blocks = new Blocks(wrap);

  /**
   * @param {Node} node
   * @param {Node} parent
   * @param {import("./blocks.mjs").Code} around
   * @param {boolean} isInLoop
   */
  function visit(node, parent, around, isInLoop) {
    const code = hasBlocks ? blocks.enter(node, parent, around) : around;
    showValues(node, wrap, isInLoop);
    const loops = !isFunction(node) && (isInLoop || /^(For|While|DoWhile)/.test(node.type));
    eachChild(node, (child) => visit(child, node, code, loops));
  }
  for (const each of errors.length ? [] : body) if (!isHelper(each)) visit(each, {}, newCode(), false);

  insertions.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const pieces = insertions.map(([at, , text], index) => text + script.slice(at, insertions[index + 1]?.[0]));
  return {
    script: pieces.join(""),
    insertions: insertions.map(([at, , text]) => [at, text.length]),
    ...blocks.describe(),
  };
}
