// The components that a file exports, with the shapes of their props.
import { SyntaxKind as Kind } from "typescript/ast";
import { SignatureKind, SymbolFlags, TypeFlags } from "typescript/async";
import { isOfAPackage, isOfReact, isOptional } from "./shapes.mjs";

/** @import { Symbol, Type } from "typescript/async" */
/** @import { Shapes } from "./shapes.mjs" */

const RENDERED = ["node", "element", "null", "undefined", "unknown"];

/**
 * @param {any} file
 * @param {Shapes} shapes
 */
export async function componentsOf(file, shapes) {
  const { checker } = shapes;
  const module = await checker.getSymbolAtLocation(/** @type {import("typescript/ast").Node} */ (file));
  const exported = module ? await checker.getExportsOfModule(module) : [];
  const found = await Promise.all(exported.map((each) => describe(each, file, shapes)));
  // One that is exported under two names is run once.
  const distinct = new Map(found.flatMap((each) => (each ? [[each.start, each]] : [])));
  return [...distinct.values()].sort((a, b) => a.start - b.start);
}

/** @type {(exported: Symbol, file: any, shapes: Shapes) => Promise<any>} */
async function describe(exported, file, shapes) {
  const { checker } = shapes;
  const symbol = exported.flags & SymbolFlags.Alias ? await checker.getAliasedSymbol(exported) : exported;
  const handle = symbol.valueDeclaration;
  // What is only passed on from another file is judged there.
  if (!handle || handle.path !== file.path) return;
  const declaration = /** @type {any} */ (await handle.resolve());
  const declared = declaration.name?.text;
  const name = exported.name === "default" ? declared : exported.name;
  const isDefault = exported.name === "default";
  const hasMarkup = hasJsx(declaration) || wrapped(declaration, file).some(hasJsx);
  const isAConstant = /^[\p{Lu}\d_]{5,}$/u.test(name) && !hasMarkup;
  if (name && (isDefault ? /^use[A-Z]/.test(name) : isAConstant || !/^\p{Lu}/u.test(name))) return;

  const type = await checker.getTypeOfSymbol(symbol);
  const about = {
    export: exported.name,
    name: name ?? "default",
    start: declaration.pos,
    end: declaration.end,
    hasMarkup,
  };
  const isJsx = /x$/.test(file.fileName) || hasMarkup;
  // Only the page can tell what an untyped call returns.
  if (type.flags & TypeFlags.Any) return isJsx ? { ...about, props: null } : undefined;
  const member = type.isUnionType() ? (await type.getTypes())[0] : type;
  const [call] = await checker.getSignaturesOfType(member, SignatureKind.Call);
  const [signature] = call ? [call] : await checker.getSignaturesOfType(member, SignatureKind.Construct);
  if (!signature || (await member.getProperty("Consumer"))) return;
  const result = await checker.getReturnTypeOfSignature(signature);
  if (!call && !(await result.getProperty("render"))) return;
  const kinds = call ? await kindsOf(shapes.idOf(result), shapes) : ["element"];
  const makesMarkup = kinds.includes("node") || kinds.includes("element");
  const mayBeOne =
    isJsx && (!name || /^\p{Lu}/u.test(name)) && (isDefault || kinds.some((each) => RENDERED.includes(each)));
  if (!makesMarkup && !mayBeOne) return;

  const given = call
    ? signature.parameters.length && (await checker.getParameterType(call, 0))
    : await checker.getTypeOfPropertyOfType(result, "props");
  const isAsync = (await shapes.get(shapes.idOf(result))).kind === "promise";
  return { ...about, isAsync, props: given ? await propsOf(given, destructured(declaration), shapes) : null };
}

/** @type {(id: number, shapes: Shapes) => Promise<string[]>} */
async function kindsOf(id, shapes) {
  const { kind, of, item } = await shapes.get(id);
  if (kind !== "union" && item === undefined) return [kind];
  return (await Promise.all((of ?? [item]).map((/** @type {number} */ each) => kindsOf(each, shapes)))).flat();
}

/** The file's declarations that a call such as `memo(Card)` is given. */
function wrapped(/** @type {any} */ declaration, /** @type {any} */ file) {
  /** @type {(node: any) => string[]} */
  const given = (node) => (node?.kind === Kind.CallExpression ? [...node.arguments].flatMap(given) : [node?.text]);
  const names = given(declaration.initializer ?? declaration.expression);
  const declared = [...file.statements].flatMap((each) => [...(each.declarationList?.declarations ?? [each])]);
  return declared.filter((each) => each.name?.text && names.includes(each.name.text));
}

/** @type {(node: any) => boolean} */
const hasJsx = (node) =>
  [Kind.JsxElement, Kind.JsxSelfClosingElement].includes(node.kind) || Boolean(node.forEachChild(hasJsx));

/** The names that the first function in a declaration takes out of its props. */
function destructured(/** @type {any} */ node) {
  /** @type {(node: any) => any} */
  const firstFunction = (each) => (each.parameters && each.body ? each : each.forEachChild(firstFunction));
  const pattern = firstFunction(node)?.parameters[0]?.name;
  const elements = pattern?.kind === Kind.ObjectBindingPattern ? [...pattern.elements] : [];
  const names = elements.filter((each) => !each.dotDotDotToken).map((each) => (each.propertyName ?? each.name).text);
  return { names, passesOn: !elements.length || names.length < elements.length };
}

/**
 * Of the optional props that come from a package, only those that the component reads or that control it are kept.
 * @type {(type: Type, own: { names: string[], passesOn: boolean }, shapes: Shapes) => Promise<number>}
 */
async function propsOf(type, own, shapes) {
  if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return shapes.idOf(type);
  if (type.isUnionType()) {
    const members = (await type.getTypes()).filter((each) => !(each.flags & (TypeFlags.Undefined | TypeFlags.Null)));
    return shapes.add({ kind: "union", of: await Promise.all(members.map((each) => propsOf(each, own, shapes))) });
  }
  const all = await shapes.checker.getPropertiesOfType(await type.getApparentType());
  const handlers = all.flatMap((each) =>
    isOfReact(each) ? [] : /^on(\w)(\w*)Change$/.exec(each.name) ? [each.name] : [],
  );
  const controlled = handlers.map((each) => each[2].toLowerCase() + each.slice(3, -"Change".length));
  const passedOn = own.passesOn ? ["children", ...handlers, ...controlled] : [];
  const wanted = all.filter(
    (each) =>
      !["ref", "key"].includes(each.name) &&
      (!isOptional(each) || !isOfAPackage(each) || [...own.names, ...passedOn].includes(each.name)),
  );
  return shapes.add({ kind: "object", props: await shapes.describeProperties(wanted), reads: own.names });
}
