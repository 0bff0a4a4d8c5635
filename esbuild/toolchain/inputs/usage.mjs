// What a file does with each name. Where types are silent, this tells what kind of value the code expects.
import { SyntaxKind as Kind } from "typescript/ast";

/** @typedef {{ kinds: string[], literals: unknown[], members: string[], item?: string }} Use */

const MOST_LITERALS = 8;
const ARITHMETIC = [
  Kind.MinusToken,
  Kind.AsteriskToken,
  Kind.SlashToken,
  Kind.PercentToken,
  Kind.LessThanToken,
  Kind.GreaterThanToken,
  Kind.LessThanEqualsToken,
  Kind.GreaterThanEqualsToken,
];
const EQUALITY = [
  Kind.EqualsEqualsEqualsToken,
  Kind.ExclamationEqualsEqualsToken,
  Kind.EqualsEqualsToken,
  Kind.ExclamationEqualsToken,
];
const FALLBACK = [Kind.BarBarToken, Kind.QuestionQuestionToken];
const TRANSPARENT = [Kind.ParenthesizedExpression, Kind.NonNullExpression, Kind.AsExpression];
/** @type {[string, object][]} */
const PROTOTYPES = [
  ["array", []],
  ["string", Object("")],
  ["number", Object(0)],
  ["date", new Date()],
];
/** @type {Record<number, string>} */
const KIND_OF = {
  [Kind.StringKeyword]: "string",
  [Kind.StringLiteral]: "string",
  [Kind.NumberKeyword]: "number",
  [Kind.NumericLiteral]: "number",
  [Kind.BooleanKeyword]: "boolean",
  [Kind.TrueKeyword]: "boolean",
  [Kind.FalseKeyword]: "boolean",
  [Kind.ArrayType]: "array",
  [Kind.ArrayLiteralExpression]: "array",
  [Kind.FunctionType]: "function",
};

/** @param {any} file */
export function usageOf(file) {
  /** @type {Map<string, Use>} */
  const uses = new Map();
  /** @type {Set<string>} The names that could be a member of something from outside. */
  const members = new Set(["props"]);
  /** @type {Map<string, string[]>} The keys of each object that is written out. */
  const tables = new Map();
  /** @type {[Use, string][]} */
  const lookups = [];

  /** @param {string} name */
  function entryFor(name) {
    const use = uses.get(name) ?? { kinds: [], literals: [], members: [] };
    uses.set(name, use);
    return use;
  }

  /** @param {any} node */
  function visit(node) {
    const { kind, parent, name, initializer } = node;
    if (kind === Kind.PropertyAccessExpression || kind === Kind.BindingElement)
      members.add((node.propertyName ?? name)?.text);
    if (kind === Kind.PropertySignature && node.type) noteDeclared(entryFor(name.text), node.type);
    if (
      kind === Kind.VariableDeclaration &&
      initializer &&
      unwrapped(initializer).kind === Kind.ObjectLiteralExpression
    )
      tables.set(
        name.text,
        [...unwrapped(initializer).properties].flatMap((each) => each.name?.text ?? []),
      );
    if (kind === Kind.BindingElement && initializer)
      add(entryFor((node.propertyName ?? name).text).kinds, KIND_OF[initializer.kind]);
    if (kind === Kind.BindingElement && name?.kind === Kind.ObjectBindingPattern && node.propertyName)
      noteMembers(entryFor(node.propertyName.text), name);
    if (kind === Kind.PropertyAccessExpression) noteUse(entryFor(name.text), node, lookups);
    else if (kind === Kind.Identifier && parent.name !== node) noteUse(entryFor(node.text), node, lookups);
    if (kind === Kind.CallExpression && node.expression.name?.text === "getItem") {
      const stored = `stored ${node.arguments[0]?.text}`;
      if (parent.kind === Kind.VariableDeclaration) uses.set(stored, entryFor(parent.name.text));
      else noteUse(entryFor(stored), node, lookups);
    }
    node.forEachChild(visit);
  }

  visit(file);
  for (const [use, table] of lookups) tables.get(table)?.forEach((key) => add(use.literals, key));
  const told = [...uses].filter(([name, use]) => name && (members.has(name) || use.kinds.length));
  return Object.fromEntries(
    told.map(([name, use]) => [
      name,
      { ...use, literals: use.literals.slice(0, MOST_LITERALS), isMember: members.has(name) },
    ]),
  );
}

/** @type {(list: unknown[], value: unknown) => void} */
const add = (list, value) => void (value === undefined || value === "" || list.includes(value) || list.push(value));

/** @type {(node: any) => any} */
const unwrapped = (node) =>
  TRANSPARENT.includes(node.kind) || node.kind === Kind.SatisfiesExpression ? unwrapped(node.expression) : node;

/** @type {(use: Use, type: any) => void} */
function noteDeclared(use, type) {
  for (const each of type.kind === Kind.UnionType ? type.types : [type])
    add(use.kinds, KIND_OF[each.literal?.kind ?? each.kind]);
}

/** @type {(use: Use, pattern: any) => void} */
function noteMembers(use, pattern) {
  add(use.kinds, "object");
  for (const each of pattern.elements) add(use.members, (each.propertyName ?? each.name).text);
}

/** @type {(use: Use, used: any, lookups: [Use, string][]) => void} */
function noteUse(use, used, lookups) {
  let node = used;
  while (TRANSPARENT.includes(node.parent.kind)) node = node.parent;
  const { parent } = node;
  const note = (/** @type {string | undefined} */ kind) => add(use.kinds, kind);
  if (parent.questionDotToken && parent.expression === node) note("optional");
  switch (parent.kind) {
    case Kind.PropertyAccessExpression: {
      const member = parent.name.text;
      const owners = PROTOTYPES.filter(([, value]) => member in value && !(member in {})).map(([kind]) => kind);
      const isCalled = parent.parent.kind === Kind.CallExpression && parent.parent.expression === parent;
      if (member === "length" || (isCalled && owners.length > 1)) return note("sized");
      if (isCalled && owners.length) use.item ??= parent.parent.arguments[0]?.parameters?.[0]?.name.text;
      if (isCalled && (owners.length || member in {})) return note(owners[0]);
      add(use.members, member);
      return note("object");
    }
    case Kind.ElementAccessExpression:
      if (parent.expression === node)
        return note(parent.argumentExpression.kind === Kind.NumericLiteral ? "sized" : "object");
      return void lookups.push([use, unwrapped(parent.expression).text]);
    case Kind.CallExpression:
      return parent.expression === node ? note("function") : undefined;
    case Kind.NewExpression:
      return note({ Date: "dateText", URL: "address" }[/** @type {"Date"} */ (parent.expression.text)]);
    case Kind.JsxOpeningElement:
    case Kind.JsxSelfClosingElement:
      return note("component");
    case Kind.JsxExpression:
      return parent.parent.kind === Kind.JsxAttribute ? undefined : note("shown");
    case Kind.TemplateSpan:
      return note("shown");
    case Kind.SpreadElement:
    case Kind.ForOfStatement:
      return note("array");
    case Kind.VariableDeclaration:
      return parent.name.kind === Kind.ObjectBindingPattern ? noteMembers(use, parent.name) : undefined;
    case Kind.SwitchStatement:
      return [...parent.caseBlock.clauses].forEach(
        (each) => each.expression?.kind === Kind.StringLiteral && add(use.literals, each.expression.text),
      );
    case Kind.BinaryExpression: {
      const [operator, other] = [parent.operatorToken.kind, parent.left === node ? parent.right : parent.left];
      if (ARITHMETIC.includes(operator)) note("number");
      if (FALLBACK.includes(operator) || EQUALITY.includes(operator)) note(KIND_OF[other.kind]);
      if (EQUALITY.includes(operator) && other.kind === Kind.StringLiteral) add(use.literals, other.text);
    }
  }
  note(testOf(node));
}

/** "stops" if a true value makes its function return or throw, "needed" if a false one does, or else "tested". */
function testOf(/** @type {any} */ used) {
  const isNegated = used.parent.operator === Kind.ExclamationToken;
  let node = isNegated ? used.parent : used;
  while (node.parent.kind === Kind.ParenthesizedExpression || node.parent.operatorToken?.kind === Kind.BarBarToken)
    node = node.parent;
  const { parent } = node;
  if (parent.kind === Kind.IfStatement) {
    const last = parent.thenStatement.statements?.at(-1) ?? parent.thenStatement;
    const leaves = last.kind === Kind.ThrowStatement || last.kind === Kind.ReturnStatement;
    return leaves ? (isNegated ? "needed" : "stops") : "tested";
  }
  const isCondition =
    parent.condition === node || (parent.left === node && parent.operatorToken?.kind === Kind.AmpersandAmpersandToken);
  return isNegated || isCondition ? "tested" : undefined;
}
