// Runs a project's Tailwind config or plugin. Tailwind's own loader would leave a cache in the project.
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { build } from "esbuild";

/**
 * The path of the overlay's file that an import leads to, which need not be on disk.
 * @param {string} specifier
 * @param {string} base
 * @param {Record<string, string>} overlay
 */
export function findOverlaid(specifier, base, overlay) {
  const stem = resolve(base, specifier);
  const paths = /^[./]|\.css$/.test(specifier) ? Object.keys(overlay) : [];
  return paths.find((path) => [path, path.replace(/\.\w+$/, ""), path.replace(/\/index\.\w+$/, "")].includes(stem));
}

/**
 * Its default export.
 * @param {string} file
 * @param {Record<string, string>} overlay
 */
export async function loadConfig(file, overlay) {
  /** @param {import("esbuild").PluginBuild} hooks */
  function setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[./]/ }, ({ path, resolveDir }) => ({ path: findOverlaid(path, resolveDir, overlay) }));
    onLoad({ filter: /./ }, ({ path }) => (path in overlay ? { contents: overlay[path], loader: "default" } : undefined));
  }
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    write: false,
    platform: "node",
    format: "cjs",
    packages: "external",
    define: { "import.meta.url": JSON.stringify(pathToFileURL(file)), "import.meta.dirname": "__dirname" },
    plugins: [{ name: "overlay", setup }],
    logLevel: "silent",
  });
  const module = { exports: /** @type {any} */ ({}) };
  const run = compileFunction(outputFiles[0].text, ["require", "module", "exports", "__filename", "__dirname"]);
  run(createRequire(file), module, module.exports, file, dirname(file));
  return module.exports.default ?? module.exports;
}
