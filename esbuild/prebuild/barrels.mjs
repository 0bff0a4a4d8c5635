// A barrel is a module that only re-exports others. Run as written, lucide-react's would make thousands of icons in
// every page, so it is replaced by one that loads each part when it is first read.
import fs from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import * as esbuild from "esbuild";
import { describe } from "./describe.mjs";

/** @import { Module, Options } from "./describe.mjs" */

const WORTHWHILE_PARTS = 20;

/**
 * The source of a lazy stand-in for the module, or undefined if it is no barrel.
 * @param {Module} module
 * @param {Options} options
 */
export async function lazyBarrel({ source, commonJs, exports, package: name }, options) {
  if (commonJs || !name || exports.length < WORTHWHILE_PARTS) return;
  const { code } = await esbuild.transform(await fs.readFile(source, "utf8"), {
    minifyWhitespace: true,
    legalComments: "none",
  });
  const parsed = parse(code);
  if (!parsed) return;

  const { parts, stars } = parsed;
  // When a barrel that it requires is one too, esbuild may leave that one's parts uninitialised.
  const texts = await Promise.all(stars.map((from) => fs.readFile(path.join(source, "..", from), "utf8").catch(() => "")));
  if (texts.some((each) => /^export ?\* ?from/m.test(each))) return;
  const starred = await describe(
    Object.fromEntries(stars.map((from) => [from, path.join(source, "..", from)])),
    options,
  );
  for (const [from, module] of Object.entries(starred)) {
    for (const each of module.exports) if (!parts.has(each)) parts.set(each, `require("${from}").${each}`);
  }
  const cases = exports.map((each) => `case ${JSON.stringify(each)}: return ${parts.get(each)};`);
  return `module.exports = gridweave.lazy(${JSON.stringify(exports.join())}, (name) => { switch (name) { ${cases.join("\n")} } });`;
}

/**
 * Reads esbuild's compact print of a module. Gives up on any statement that is not a re-export.
 * @param {string} code
 */
function parse(code) {
  const parts = new Map();
  const namespaces = new Map();
  const stars = [];
  for (const statement of code.split(";").map((each) => each.trim())) {
    const [, namespace, whole] = /^import\*as (\S+) from"(.+)"$/.exec(statement) ?? [];
    const [, star] = /^export\*from"(\..+)"$/.exec(statement) ?? [];
    const [, list, from] = /^export\{(.*)\}(?:from"(.+)")?$/.exec(statement) ?? [];
    if (namespace) namespaces.set(namespace, whole);
    else if (star) stars.push(star);
    else if (list) {
      for (const [local, exported = local] of list.split(",").map((each) => each.split(" as "))) {
        parts.set(exported, from ? `require("${from}").${local}` : `require("${namespaces.get(local)}")`);
      }
    } else if (statement && statement !== '"use strict"') return;
  }
  return { parts, stars };
}

/**
 * The package's published paths just below a barrel, each as a view of that barrel.
 * @param {string} barrel
 * @param {Module} module
 * @param {Options} options
 */
export async function subpathsOf(barrel, module, options) {
  const published = createRequire(module.source)(`${module.package}/package.json`).exports;
  const partOf = (/** @type {string} */ specifier) => path.posix.basename(specifier).replaceAll("-", "").toLowerCase();
  const parts = new Map(module.exports.map((name) => [name.toLowerCase(), name]));
  const specifiers = Object.keys(published)
    .map((subpath) => path.posix.join(module.package ?? "", subpath))
    .filter((specifier) => path.posix.dirname(specifier) === barrel && parts.has(partOf(specifier)));

  const views = await describe(Object.fromEntries(specifiers.map((each) => [each, each])), options);
  for (const [specifier, view] of Object.entries(views)) {
    const names = view.exports.map((name) =>
      name === "default" ? `${parts.get(partOf(specifier))} as default` : name,
    );
    Object.assign(view, { subpath: true, unwrap: false, generated: `export { ${names.join()} } from "${barrel}";` });
  }
  return views;
}
