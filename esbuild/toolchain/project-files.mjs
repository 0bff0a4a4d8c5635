// The files of a project that a compiler may see.
import { readFileSync } from "node:fs";

const DECLARES_GLOBALS = /^declare (?:global|module)\b/m;

/**
 * Their texts by path, and the paths of those whose declarations every file sees.
 * @param {string} root
 * @param {string[]} sources
 * @param {Record<string, string>} overlay
 */
export function readProject(root, sources, overlay = {}) {
  const texts = new Map(sources.map((name) => [`${root}/${name}`, overlay[`${root}/${name}`] ?? textOf(`${root}/${name}`)]));
  const declaring = [...texts].filter(([path, text]) => path.endsWith(".d.ts") || DECLARES_GLOBALS.test(text));
  return { texts, declarations: declaring.map(([path]) => path) };
}

/**
 * Empty for a file that has gone since it was listed.
 * @param {string} path
 */
function textOf(path) {
  try {
    return readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  } catch {
    return "";
  }
}
