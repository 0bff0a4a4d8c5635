// Turns TypeScript's types into shapes, from which the page makes up values. See runtime/scenario/types.ts.
import { SignatureKind, SymbolFlags, TypeFlags } from "typescript/async";

/** @import { Checker, Symbol, Type } from "typescript/async" */
/** @typedef {{ kind: string, [more: string]: any }} Shape */

const DEEPEST = 9;
const MOST_TYPES_FOR_A_ROOT = 400;
const MOST_MEMBERS = 24;
// A package's object with this many methods, such as a form or a table, is a machine and no data.
const METHODS_OF_A_MACHINE = 8;

/** @type {[TypeFlags, string][]} */
const PLAIN = [
  [TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive | TypeFlags.Never, "unknown"],
  [TypeFlags.StringLike, "string"],
  [TypeFlags.NumberLike, "number"],
  [TypeFlags.BooleanLike, "boolean"],
  [TypeFlags.BigIntLike, "bigint"],
  [TypeFlags.Null, "null"],
  [TypeFlags.VoidLike | TypeFlags.ESSymbolLike, "undefined"],
];
/** @type {Record<string, string>} */
const OF_REACT = {
  ReactPortal: "node",
  ReactElement: "element",
  Element: "element",
  FunctionComponent: "component",
  ComponentClass: "component",
  ForwardRefExoticComponent: "component",
  NamedExoticComponent: "component",
  CSSProperties: "style",
};

const pathOf = (/** @type {Symbol | undefined} */ symbol) => String(symbol?.declarations[0]?.path ?? "");
const isOfTheLanguage = (/** @type {Symbol | undefined} */ symbol) => /\/lib\.[\w.]+\.d\.ts$/.test(pathOf(symbol));
export const isOfReact = (/** @type {Symbol | undefined} */ symbol) => pathOf(symbol).includes("/@types/react/");
export const isOfAPackage = (/** @type {Symbol | undefined} */ symbol) => pathOf(symbol).includes("/node_modules/");
export const isOptional = (/** @type {Symbol} */ symbol) => Boolean(symbol.flags & SymbolFlags.Optional);

/** The shapes of one program. A shape names the shapes in it by their ids, so types may refer to themselves. */
export class Shapes {
  /** @type {Map<number, Type>} */
  types = new Map();
  /** @type {Map<number, Promise<Shape>>} */
  made = new Map();

  /**
   * @param {Checker} checker
   * @param {number} firstId Types are numbered up from it, and other shapes down.
   */
  constructor(checker, firstId) {
    this.checker = checker;
    this.firstId = this.lastOwnId = firstId;
  }

  /** @param {Type} type */
  idOf(type) {
    this.types.set(this.firstId + type.id, type);
    return this.firstId + type.id;
  }

  /** Gives an id to a shape that is no type's own. */
  add(/** @type {Shape} */ shape) {
    this.made.set(--this.lastOwnId, Promise.resolve(shape));
    return this.lastOwnId;
  }

  /** @param {number} id */
  get(id) {
    const shape = this.made.get(id) ?? this.describe(/** @type {Type} */ (this.types.get(id)));
    this.made.set(id, shape);
    return shape;
  }

  /**
   * A shape and those that it leads to, the nearest first, as far as the limits allow.
   * @param {number} root
   * @param {Record<number, Shape>} table
   */
  async collect(root, table) {
    const seen = new Set([root]);
    for (let level = [root], depth = 0; level.length && depth < DEEPEST && seen.size < MOST_TYPES_FOR_A_ROOT; depth++) {
      const shapes = await Promise.all(level.map((id) => this.get(id)));
      level.forEach((id, index) => (table[id] = shapes[index]));
      level = shapes.flatMap(partsOf).filter((id) => !seen.has(id) && seen.add(id));
    }
  }

  /** Whether the type says nothing of its values: `any`, or a list or an optional of it. */
  async isVague(/** @type {number} */ id, depth = 0) {
    const shape = await this.get(id);
    if (shape.kind === "unknown") return true;
    if (depth > 2 || !["array", "union", "promise"].includes(shape.kind)) return false;
    for (const part of partsOf(shape)) if (await this.isVague(part, depth + 1)) return true;
    return false;
  }

  /** @type {(type: Type) => Promise<Shape>} */
  async describe(type) {
    const { checker } = this;
    if (type.isLiteralType() && !type.isBigIntLiteralType()) return { kind: "literal", value: type.value };
    const plain = PLAIN.find(([flags]) => type.flags & flags);
    if (plain) return { kind: plain[1] };
    if (type.isUnionType()) return this.describeUnion(await type.getTypes());
    if (type.isIntersectionType()) {
      const branded = (await type.getTypes()).find(
        (each) => each.flags & (TypeFlags.StringLike | TypeFlags.NumberLike),
      );
      return branded ? this.describe(branded) : this.describeObject(type, undefined);
    }
    if (!type.isObjectType()) {
      const bound = await checker.getBaseConstraintOfType(type);
      return bound && bound.id !== type.id ? this.describe(bound) : { kind: "unknown" };
    }
    const symbol = await type.getSymbol();
    if (symbol && isOfReact(symbol) && symbol.name in OF_REACT) return { kind: OF_REACT[symbol.name] };
    const isNative = symbol && isOfTheLanguage(symbol) && symbol.name !== "__type";
    if (!isNative && !type.isTupleType()) return this.describeObject(type, symbol);
    const of = type.isTypeReference() ? (await checker.getTypeArguments(type)).map((each) => this.idOf(each)) : [];
    if (!isNative) return { kind: "tuple", of };
    if (/^(Readonly)?Array$|^Iterable$/.test(symbol.name)) return { kind: "array", item: of[0] };
    if (/^Promise(Like)?$/.test(symbol.name)) return { kind: "promise", item: of[0] };
    return symbol.name.endsWith("Error") ? { kind: "error" } : { kind: "native", name: symbol.name, of };
  }

  /** @type {(members: readonly Type[]) => Promise<Shape>} */
  async describeUnion(members) {
    const objects = members.filter((each) => each.isObjectType()).slice(0, MOST_MEMBERS);
    const symbols = await Promise.all(objects.map((each) => each.getSymbol()));
    const kinds = symbols.map((each) => each && isOfReact(each) && OF_REACT[each.name]);
    if (kinds.includes("node")) return { kind: "node" };
    const absent = members.filter((each) => each.flags & (TypeFlags.Null | TypeFlags.Undefined));
    const component = objects[kinds.indexOf("component")];
    const kept = component ? [...absent, component] : members.slice(0, MOST_MEMBERS);
    return { kind: "union", of: kept.map((each) => this.idOf(each)) };
  }

  /** @type {(type: Type, symbol: Symbol | undefined) => Promise<Shape>} */
  async describeObject(type, symbol) {
    const { checker } = this;
    const [[call], all] = await Promise.all([
      checker.getSignaturesOfType(type, SignatureKind.Call),
      checker.getPropertiesOfType(type),
    ]);
    if (call) return { kind: "function", returns: this.idOf(await checker.getReturnTypeOfSignature(call)) };
    if (all.some((each) => each.name === "stack" && isOfTheLanguage(each))) return { kind: "error" };
    // What an element or a package's options can take is endless, and none of it is needed.
    const wanted = all.filter(
      (each) => !(isOptional(each) && (isOfReact(each) || (all.length > 40 && isOfAPackage(each)))),
    );
    const props = await this.describeProperties(wanted);
    const methods = await this.countMethods(
      wanted.filter((each) => isOfAPackage(each) && !isOptional(each)),
      props,
    );
    if (methods >= METHODS_OF_A_MACHINE) return { kind: "machine", props };
    const index = await type.getStringIndexType();
    const isForeign = isOfAPackage(symbol) && symbol?.name !== "__type";
    return { kind: "object", props, index: index && this.idOf(index), isForeign };
  }

  /** @type {(symbols: readonly Symbol[]) => Promise<Record<string, [id: number, optional: boolean]>>} */
  async describeProperties(symbols) {
    const named = symbols.filter((each) => !each.name.startsWith("__@"));
    const types = named.length ? await this.checker.getTypeOfSymbol(named) : [];
    return Object.fromEntries(named.map((each, index) => [each.name, [this.idOf(types[index]), isOptional(each)]]));
  }

  /** @type {(symbols: Symbol[], props: Record<string, [number, boolean]>) => Promise<number>} */
  async countMethods(symbols, props) {
    if (symbols.length < METHODS_OF_A_MACHINE) return 0;
    const types = symbols
      .flatMap((each) => this.types.get(props[each.name]?.[0]) ?? [])
      .filter((each) => each.isObjectType());
    const signatures = await Promise.all(types.slice(0, 40).map((each) => each.getCallSignatures()));
    return signatures.filter((each) => each.length).length;
  }
}

/** @type {(shape: Shape) => number[]} */
function partsOf({ kind, of = [], item, returns, index, props = {} }) {
  const members = kind === "machine" ? [] : Object.values(props).map(([id]) => id);
  return [...of, item, returns, index, ...members].filter((id) => id !== undefined);
}
