// Bundles one component with all that it needs, for an exported page. It reads a request as JSON on stdin, and answers
// on stdout with the script and the style sheet, both minified, or with esbuild's errors.
import { json } from "node:stream/consumers";
import * as esbuild from "esbuild";
import { NOT_SCRIPTS, lenient } from "./prebuild/project.mjs";

/**
 * @typedef {object} Own A module that is given as text. It can import only other such modules, and `packages`.
 * @property {string} code
 * @property {"tsx" | "ts" | "jsx"} [language] Absent for one that Gridweave wrote, which is CommonJS.
 * @property {Record<string, string>} [links] The id of the module that each of its specifiers stands for.
 *
 * @typedef {object} Request
 * @property {string} entry The script that imports the component and mounts it.
 * @property {Record<string, Own>} modules By id.
 * @property {Record<string, string>} packages For each specifier, what it means from here.
 * @property {string} css
 */

const { entry, modules, packages, css } = /** @type {Request} */ (await json(process.stdin));
const here = import.meta.dirname;

/** @type {esbuild.Plugin} */
const boundary = {
  name: "boundary",
  setup(build) {
    build.onLoad({ filter: /./, namespace: "own" }, ({ path }) => load(modules[path]));
    build.onResolve({ filter: /^/, namespace: "own" }, ({ path, importer, kind }) => {
      const { links = {} } = modules[importer];
      return find(Object.hasOwn(links, path) ? links[path] : path, kind) ?? refusal(`It imports ${path}, which is not available`);
    });
    // The entry and the stand-ins, which lie here, must get a project's React too.
    build.onResolve({ filter: /^[^./]/ }, ({ path, kind, resolveDir, pluginData }) =>
      !pluginData && resolveDir.startsWith(here) ? find(path, kind) : undefined,
    );

    /** @type {(id: string, kind: esbuild.ImportKind) => Promise<esbuild.OnResolveResult> | esbuild.OnResolveResult | undefined} */
    const find = (id, kind) => {
      if (Object.hasOwn(modules, id)) return { path: id, namespace: "own" };
      if (Object.hasOwn(packages, id)) return build.resolve(packages[id], { kind, resolveDir: here, pluginData: true });
    };
  },
};

const refusal = (/** @type {string} */ text) => ({ errors: [{ text }] });

/**
 * esbuild asks no plugin before it bundles every file that matches a pattern such as `require("./" + name)`. So
 * `require` is taken away here, however it is spelt, and `import()` must name its module.
 * @param {Own} module
 * @returns {Promise<esbuild.OnLoadResult>}
 */
async function load({ code, language }) {
  if (!language) return { contents: code };
  const taken = "gridweave$require";
  /** @type {esbuild.TransformOptions} */
  const options = { loader: language, jsx: "automatic", define: { require: taken, "module.require": taken } };
  const { code: contents } = await esbuild.transform(code, options);
  if (contents.includes(taken)) return refusal("It uses `require`. Use `import` in its place.");
  const lowered = await esbuild.transform(contents, { supported: { "dynamic-import": false }, minifyWhitespace: true });
  const isPattern = /__toESM\d*\(require\((?!"[^"]*"\))/.test(lowered.code);
  return isPattern ? refusal("It imports a module whose name is worked out at run time.") : { contents };
}

async function bundle() {
  const environment = JSON.stringify({ MODE: "production", DEV: false, PROD: true, SSR: false, BASE_URL: "/" });
  const { outputFiles } = await esbuild.build({
    stdin: { contents: entry, loader: "jsx", resolveDir: here, sourcefile: "entry.jsx" },
    plugins: [boundary, lenient],
    loader: NOT_SCRIPTS,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    // With one set of conditions for `import` and `require`, no package is bundled twice.
    conditions: ["module", "import"],
    mainFields: ["browser", "module", "main"],
    tsconfigRaw: {},
    define: {
      "process.env.NODE_ENV": '"production"',
      "process.env": "{}",
      "import.meta.env": environment,
      global: "globalThis",
    },
    write: false,
    logLevel: "silent",
  });
  const sheet = await esbuild.transform(css, { loader: "css", minify: true });
  return { script: outputFiles[0].text, css: sheet.code };
}

const answer = await bundle().catch((/** @type {Partial<esbuild.BuildFailure>} */ failure) => {
  if (!failure.errors) throw failure;
  return { errors: failure.errors.map((each) => each.text) };
});
process.stdout.write(JSON.stringify(answer));
