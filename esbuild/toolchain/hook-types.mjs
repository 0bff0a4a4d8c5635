// What a project's hooks take and return. Few of them say so, and a model cannot guess it.
import { SignatureKind, SymbolFlags, TypeFormatFlags } from "typescript/async";

/** @import { Checker, Project, Symbol, Type } from "typescript/async" */

const MOST_MEMBERS = 30;

/**
 * The hooks of each module that the file imports, by its specifier.
 * @param {Project} project
 * @param {string} file
 */
export async function describeHooks({ program, checker }, file) {
  const { imports = [] } = (await program.getSourceFile(file)) ?? {};
  const entries = imports.map(async (specifier) => {
    const module = await checker.getSymbolAtLocation(specifier);
    const exported = module ? await checker.getExportsOfModule(module) : [];
    const described = await Promise.all(exported.map((each) => describeHook(each, checker)));
    return [/** @type {import("typescript/ast").StringLiteral} */ (specifier).text, described.filter(Boolean)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** @type {(exported: Symbol, checker: Checker) => Promise<string | undefined>} */
async function describeHook(exported, checker) {
  if (!/^(use[A-Z]|default$)/.test(exported.name)) return;
  const symbol = exported.flags & SymbolFlags.Alias ? await checker.getAliasedSymbol(exported) : exported;
  const type = await checker.getTypeOfSymbol(symbol);
  const [call] = await checker.getSignaturesOfType(type, SignatureKind.Call);
  if (!call) return;
  const result = await checker.getReturnTypeOfSignature(call);
  const name = await inWords(result, checker);
  const signature = `${exported.name}: ${await inWords(type, checker)}`;
  // A bare name, such as that of a context's value, is seldom exported.
  const members = /^[A-Z]\w*$/.test(name) ? await checker.getPropertiesOfType(result) : [];
  if (!members.length || members.length > MOST_MEMBERS) return signature;
  const types = await checker.getTypeOfSymbol(members);
  const listed = members.map(async (each, index) => `${each.name}: ${await inWords(types[index], checker)}`);
  return `${signature}\ntype ${name} = { ${(await Promise.all(listed)).join("; ")} }`;
}

/** @type {(type: Type, checker: Checker) => Promise<string>} */
function inWords(type, checker) {
  const flags = TypeFormatFlags.NoTruncation | TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
  return checker.typeToString(type, undefined, flags);
}
