// Finds where a value from outside (an answer, a session, a context) gets its type, and wraps each such expression in
// a call to runtime/scenario/boundaries.ts. Nothing is put on another line.
import { SyntaxKind as Kind } from "typescript/ast";
import { SymbolFlags, TypeFlags } from "typescript/async";
import { isOfAPackage } from "./shapes.mjs";

/** @import { Type } from "typescript/async" */
/** @import { Shapes } from "./shapes.mjs" */
/** @typedef {{ node: any, kind: string, shapes: number[], name?: string }} Boundary */

// React's own hooks hand back what the code put in.
const OWN_HOOKS =
  /^use(State|Reducer|Ref|Memo|Callback|(Layout|Insertion)?Effect|Id|Transition|DeferredValue|ImperativeHandle)$/;
const HANDED_ON = [Kind.Identifier, Kind.PropertyAccessExpression, Kind.CallExpression, Kind.BinaryExpression];

const calleeOf = (/** @type {any} */ call) => call.expression.name ?? call.expression;
const isFunction = (/** @type {any} */ node) => Boolean(node.parameters && node.body);
const isAsync = (/** @type {any} */ node) =>
  Boolean(node.modifiers?.some((/** @type {any} */ each) => each.kind === Kind.AsyncKeyword));

/**
 * @param {any} file
 * @param {Shapes} shapes
 * @param {{ start: number, end: number }[]} served The components that a server would run.
 */
export async function instrument(file, shapes, served) {
  const finder = new Finder(shapes, served);
  finder.visit(file, false);
  const boundaries = (await Promise.all(finder.found)).flatMap((each) => each ?? []);
  const insertions = boundaries.flatMap(({ node, kind }, index) => [
    { at: node.getStart(), text: ` $gw.${kind}(${index},`, order: index },
    { at: node.end, text: kind === "served" ? "0)" : ")", order: -index - 1 },
  ]);
  insertions.sort((a, b) => a.at - b.at || a.order - b.order);

  let source = file.text;
  // With the call gone, esbuild drops the imports that only a server could load.
  for (const { node } of boundaries.filter(({ kind }) => kind === "served"))
    source =
      source.slice(0, node.getStart()) +
      source.slice(node.getStart(), node.end).replace(/./g, " ") +
      source.slice(node.end);
  const pieces = insertions.map(({ at, text }, index) => source.slice(insertions[index - 1]?.at ?? 0, at) + text);
  const shifts = insertions.map(({ at, text }) => {
    const { line, character } = file.getLineAndCharacterOfPosition(at);
    return [line + 1, character + 1, text.length];
  });
  return {
    text: boundaries.length ? pieces.join("") + source.slice(insertions.at(-1)?.at) : null,
    shifts,
    boundaries: boundaries.map((each) => ({ shapes: each.shapes, name: each.name ?? "" })),
  };
}

class Finder {
  /** @type {Promise<Boundary | undefined>[]} Outer expressions come before those in them. */
  found = [];

  /**
   * @param {Shapes} shapes
   * @param {{ start: number, end: number }[]} served
   */
  constructor(shapes, served) {
    this.shapes = shapes;
    this.checker = shapes.checker;
    this.served = served;
  }

  /**
   * @param {any} node
   * @param {boolean} receives Whether the function around it gets anything from outside.
   */
  visit(node, receives) {
    if (isFunction(node)) receives ||= isAsync(node) || /\.then\(|JSON\.parse\(/.test(ownText(node));
    if (receives && this.isHandedOn(node)) this.found.push(this.handedOn(node));
    if (
      node.kind === Kind.AsExpression &&
      node.type.getText() !== "const" &&
      node.parent.kind !== Kind.AsExpression &&
      !isUsedInPlace(node)
    )
      this.found.push(this.at(node, "typed", this.checker.getTypeFromTypeNode(node.type), true));
    if (node.kind === Kind.AwaitExpression && this.isServed(node))
      return void this.found.push(this.at(node.expression, "served", this.expected(node), true));
    if (node.kind === Kind.AwaitExpression) this.found.push(this.at(node, "awaited", this.expected(node)));
    if (node.kind === Kind.CallExpression) this.visitCall(node);
    if (node.parent?.kind === Kind.CallExpression && node.parent.expression !== node) this.visitArgument(node);
    node.forEachChild((/** @type {any} */ child) => void this.visit(child, receives));
  }

  /** @param {any} call */
  visitCall(call) {
    const name = calleeOf(call).text ?? "";
    const { parent } = call;
    const isResult =
      parent.kind === Kind.ReturnStatement || (parent.kind === Kind.ArrowFunction && parent.body === call);
    if (/^use([A-Z]|$)/.test(name)) {
      // One that is given options makes a machine, such as a form or a query.
      const takesOptions = [...call.arguments].some((each) =>
        [Kind.ObjectLiteralExpression, Kind.CallExpression].includes(each.kind),
      );
      if (!OWN_HOOKS.test(name) && (!takesOptions || call.typeArguments)) this.found.push(this.hook(call, name));
    } else if (isResult) this.found.push(this.promised(call));
  }

  /** @param {any} argument */
  visitArgument(argument) {
    const name = calleeOf(argument.parent).text ?? "";
    if (
      name === "then"
        ? argument.parent.arguments[0] === argument
        : /^on[A-Z]|^subscribe/.test(name) && isFunction(argument)
    )
      this.found.push(this.callback(argument));
  }

  /** An argument, a declared value or a result, where something untyped may meet a type. */
  isHandedOn(/** @type {any} */ node) {
    const { parent } = node;
    if (!HANDED_ON.includes(node.kind)) return false;
    if (parent.kind === Kind.CallExpression) return parent.expression !== node;
    if (parent.kind === Kind.ArrowFunction) return parent.body === node;
    const isValue = parent.initializer === node && (parent.type || parent.kind === Kind.PropertyAssignment);
    return Boolean(isValue) || parent.kind === Kind.ReturnStatement;
  }

  /** A call that an async component of the server awaits. */
  isServed(/** @type {any} */ awaiting) {
    if (awaiting.expression.kind !== Kind.CallExpression || awaiting.expression.expression.kind === Kind.ImportKeyword)
      return false;
    return this.served.some(({ start, end }) => start <= awaiting.pos && awaiting.end <= end);
  }

  /** @type {(node: any, kind: string, type: Promise<Type | undefined>, evenIfVague?: boolean) => Promise<Boundary | undefined>} */
  async at(node, kind, finding, evenIfVague = false) {
    const type = await finding;
    if (!type || (type.flags & TypeFlags.VoidLike && kind !== "served")) return;
    const id = this.shapes.idOf(type);
    if (evenIfVague || !(await this.shapes.isVague(id)))
      return { node, kind, shapes: [id], name: node.parent.name?.text };
  }

  /** Its own type, or else the one that its place asks for. */
  async expected(/** @type {any} */ node) {
    const own = await this.checker.getTypeAtLocation(node);
    return (await this.shapes.isVague(this.shapes.idOf(own))) ? ((await this.asked(node)) ?? own) : own;
  }

  async asked(/** @type {any} */ node) {
    // A schema's `parse` takes anything, and accepts what it returns.
    const isParsed = node.parent.kind === Kind.CallExpression && calleeOf(node.parent).text === "parse";
    const type = await (isParsed
      ? this.checker.getTypeAtLocation(/** @type {import("typescript/ast").Node} */ (node.parent))
      : this.checker.getContextualType(node));
    return type && ((await this.checker.getAwaitedType(type)) ?? type);
  }

  /** @param {import("typescript/ast").Node} node */
  async handedOn(node) {
    const own = await this.checker.getTypeAtLocation(node);
    return own.flags & (TypeFlags.Any | TypeFlags.Unknown) ? this.at(node, "typed", this.asked(node)) : undefined;
  }

  /** @param {import("typescript/ast").Node} call */
  async promised(call) {
    const own = await this.checker.getTypeAtLocation(call);
    if (!own.isObjectType() || (await own.getSymbol())?.name !== "Promise") return;
    const awaited = await this.checker.getAwaitedType(own);
    const isVague = !awaited || (await this.shapes.isVague(this.shapes.idOf(awaited)));
    return this.at(call, "promised", isVague ? this.asked(call) : Promise.resolve(awaited));
  }

  /** @type {(call: import("typescript/ast").Node, name: string) => Promise<Boundary | undefined>} */
  async hook(call, name) {
    const { checker } = this;
    const type = checker.getTypeAtLocation(call);
    if (name === "useContext" || name === "use") return this.at(call, "context", type, true);
    const named = await checker.getSymbolAtLocation(/** @type {import("typescript/ast").Node} */ (calleeOf(call)));
    const symbol = named && named.flags & SymbolFlags.Alias ? await checker.getAliasedSymbol(named) : named;
    const declaration = /** @type {any} */ (
      symbol && !isOfAPackage(symbol) && (await symbol.valueDeclaration?.resolve())
    );
    // The project's own hook has its boundaries inside it. A store's hook is made by a package.
    if (declaration && isFunction(declaration.initializer ?? declaration)) return;
    const selects =
      /** @type {any} */ (call).arguments[0] &&
      (
        await (
          await checker.getTypeAtLocation(
            /** @type {import("typescript/ast").Node} */ (/** @type {any} */ (call).arguments[0]),
          )
        ).getCallSignatures()
      ).length;
    return this.at(call, declaration || selects ? "stored" : "hooked", type, true);
  }

  /** @param {import("typescript/ast").Node} node */
  async callback(node) {
    const [signature] = await (await this.checker.getTypeAtLocation(node)).getCallSignatures();
    const types = await Promise.all(
      (signature?.parameters ?? []).map((_, index) => this.checker.getParameterType(signature, index)),
    );
    return types.length ? { node, kind: "callback", shapes: types.map((each) => this.shapes.idOf(each)) } : undefined;
  }
}

/** Whether a cast is written to, as in `(x as T) = 1`, or called or read from, where a wrapper would only be in the way. */
function isUsedInPlace(/** @type {any} */ cast) {
  let node = cast;
  while (node.parent.kind === Kind.ParenthesizedExpression) node = node.parent;
  const { parent } = node;
  const assigns =
    parent.left === node &&
    parent.operatorToken?.kind >= Kind.FirstAssignment &&
    parent.operatorToken.kind <= Kind.LastAssignment;
  const isRead = parent.kind === Kind.PropertyAccessExpression && cast.type.kind !== Kind.AnyKeyword;
  return (
    assigns ||
    isRead ||
    parent.operand === node ||
    ([Kind.CallExpression, Kind.NewExpression].includes(parent.kind) && parent.expression === node)
  );
}

/** A function's text without that of the functions in it. */
function ownText(/** @type {any} */ outer) {
  const { text } = outer.getSourceFile();
  let [own, from] = ["", outer.pos];
  /** @param {any} node */
  const skip = (node) => {
    if (!isFunction(node)) return void node.forEachChild(skip);
    own += text.slice(from, node.pos);
    from = node.end;
  };
  outer.forEachChild(skip);
  return own + text.slice(from, outer.end);
}
