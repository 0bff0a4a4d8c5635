// The options for a project's packages, which may hold anything: style sheets, and code that is meant for Node.
import { isBuiltin } from "node:module";
import { shared } from "./describe.mjs";

const SUFFIXES = [".css", ".scss", ".less", ".svg", ".png", ".jpg", ".gif", ".webp", ".woff", ".woff2", ".ttf", ".wasm", ".node"];
/** @type {Record<string, import("esbuild").Loader>} */
export const NOT_SCRIPTS = Object.fromEntries(SUFFIXES.map((suffix) => [suffix, "empty"]));

/**
 * As in Vite, a module of Node's is empty, and a package that is not installed fails only when it is used.
 * @type {import("esbuild").Plugin}
 */
export const lenient = {
  name: "lenient",
  setup(build) {
    /** @type {Map<string, Promise<import("esbuild").ResolveResult>>} */
    const asked = new Map();
    // Prisma's generated client is a package whose name begins with a dot.
    build.onResolve({ filter: /^\.?[^./]/ }, async ({ path, resolveDir, kind, importer, pluginData }) => {
      if (pluginData || kind === "entry-point") return;
      // All the files of a package find the same other packages.
      const key = `${resolveDir.replace(/(.*node_modules.(?:@[^/]+.)?[^/]+).*/, "$1")}\0${path}`;
      const answer = asked.get(key) ?? build.resolve(path, { resolveDir, kind, importer, pluginData: true });
      asked.set(key, answer);
      const { errors } = await answer;
      if (errors.length) return isBuiltin(path) ? { path, namespace: "empty" } : { path, external: true };
    });
    build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "module.exports = {};" }));
  },
};

/**
 * @param {string} root
 * @returns {import("./describe.mjs").Options}
 */
export function forProject(root) {
  const options = shared(root, {});
  const define = { ...options.define, "process.env": "{}", global: "globalThis" };
  return Object.assign(options, { define, loader: NOT_SCRIPTS, plugins: [lenient] });
}
