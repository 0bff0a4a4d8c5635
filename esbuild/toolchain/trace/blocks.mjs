// Has a script mark each of its blocks as it runs, and says which blocks each element's handlers lead to.
import { isEmpty, isFunction, nameOf } from "./nodes.mjs";

/**
 * @typedef {import("./nodes.mjs").Node} Node
 * @typedef {object} Code A function, or what is given as a handler.
 * @property {number[]} blocks The first is a function's entry.
 * @property {Set<string>} names Those that it uses.
 * @property {Code[]} inner
 * @property {boolean[]} calls Of each call: whether its one argument is empty.
 * @property {boolean} [filters] It makes a list shorter.
 * @property {number} [start] Of a function.
 */

/** @returns {Code} */
export const newCode = () => ({ blocks: [], names: new Set(), inner: [], calls: [] });

const leaves = (/** @type {Node} */ node) =>
  /^(Return|Throw)/.test((node.type === "BlockStatement" ? node.body.at(-1) : node)?.type ?? "");

export class Blocks {
  count = 0;
  /** @type {Map<string, Code[]>} */
  #named = new Map();
  /** @type {Map<Node, string>} */
  #names = new Map();
  /** @type {Map<Node, Code>} */
  #given = new Map();
  /** @type {{ line: number, column: number, handlers: Code[] }[]} */
  #elements = [];

  /** @param {import("./values.mjs").Wrap} wrap */
  constructor(wrap) {
    this.wrap = wrap;
  }

  /**
   * Gives the code to which the node's children belong.
   * @param {Node} node
   * @param {Node} parent
   * @param {Code} around
   */
  enter(node, parent, around) {
    const code = this.#given.get(node) ?? (isFunction(node) ? newCode() : around);
    const mark = (/** @type {Node} */ block) => this.#mark(block, code);
    if (isFunction(node)) {
      const name = node.id?.name ?? this.#names.get(node);
      if (name) this.#named.set(name, [...(this.#named.get(name) ?? []), code]);
      else if (!this.#given.has(node)) around.inner.push(code);
      code.start = node.start;
      mark(node.body);
    }
    switch (node.type) {
      case "Identifier":
        if (parent.key !== node || parent.shorthand) code.names.add(node.name);
        break;
      case "VariableDeclarator":
        if (node.init && node.id.name)
          this.#names.set(calledName(node.init) === "useCallback" ? node.init.arguments[0] : node.init, node.id.name);
        break;
      case "IfStatement":
        // What follows a guard is a block too.
        if (!node.alternate && leaves(node.consequent) && parent.body?.at?.(-1)?.start > node.start)
          this.wrap(node, "", `;${this.#next(code)};`);
        mark(node.consequent);
        if (node.alternate && node.alternate.type !== "IfStatement") mark(node.alternate);
        break;
      case "ConditionalExpression":
        [node.consequent, node.alternate].forEach(mark);
        break;
      case "LogicalExpression":
        // A default value is not worth a visit, and an error's message would quote its mark.
        if (!isEmpty(node.right) && node.right.type !== "Literal" && parent.object !== node && parent.callee !== node)
          mark(node.right);
        break;
      case "SwitchCase":
        if (node.consequent.length) this.wrap(node.consequent[0], `${this.#next(code)};`, "");
        break;
      case "CatchClause":
        mark(node.body);
        break;
      case "CallExpression":
        code.calls.push(node.arguments.length === 1 && isEmpty(node.arguments[0]));
        code.filters ||= calledName(node) === "filter";
        this.#noteHandlers(node);
    }
    return code;
  }

  /** What Python is told: see gridweave/check/browser/trace.py. */
  describe() {
    const handlers = [...this.#given.values()].flatMap((each) => [each, ...this.#usedBy(each)]);
    return {
      blocks: this.count,
      handlers: [...new Set(handlers)].flatMap(({ start, blocks }) =>
        start === undefined ? [] : [[blocks[0], start]],
      ),
      elements: this.#elements.map(({ line, column, handlers }) => {
        const reached = new Set(handlers);
        for (const each of reached) for (const next of [...each.inner, ...this.#usedBy(each)]) reached.add(next);
        const calls = [...reached].flatMap((each) => each.calls);
        const blocks = [...reached].flatMap((each) => each.blocks);
        const clears = (calls.length > 0 && calls.every(Boolean)) || [...reached].some((each) => each.filters);
        return { site: [line, column], blocks, clears };
      }),
    };
  }

  /** @param {Code} code */
  #usedBy = (code) => [...code.names].flatMap((name) => this.#named.get(name) ?? []);

  /** @param {Node} call */
  #noteHandlers(call) {
    const take = (/** @type {Node} */ value) => /** @type {Code} */ (this.#given.set(value, newCode()).get(value));
    const [, second, , , source] = call.arguments;
    if (calledName(call) === "addEventListener" && second) take(second);
    if (calledName(call) !== "jsxDEV" || !second?.properties || !source?.properties) return;
    const given = second.properties.filter((/** @type {Node} */ each) => /^(on[A-Z]|action$)/.test(each.key?.name));
    const [, line, column] = source.properties.map((/** @type {Node} */ each) => each.value.value);
    if (given.length)
      this.#elements.push({ line, column, handlers: given.map((/** @type {Node} */ each) => take(each.value)) });
  }

  /** @param {Code} code */
  #next(code) {
    code.blocks.push(this.count);
    return `$ran[${this.count++}]=1`;
  }

  /**
   * @param {Node} block
   * @param {Code} code
   */
  #mark(block, code) {
    const mark = this.#next(code);
    if (block.type === "BlockStatement") this.wrap({ start: block.start + 1, end: block.end }, `${mark};`, "");
    else if (block.type.endsWith("Statement")) this.wrap(block, `{${mark};`, "}");
    else this.wrap(block, `(${mark},`, ")");
  }
}

/** esbuild calls what is imported as `(0, module.name)(…)`. */
const calledName = (/** @type {Node} */ { callee }) => callee && nameOf(callee.expressions?.at(-1) ?? callee);
