// Builds, once, everything that a page loads besides the component: the packages, the kit and the page's runtime.
//
//     node prebuild.mjs ROOT OUT [ENTRIES.json]
//
// ROOT holds node_modules. ENTRIES.json maps each importable specifier to what it means from ROOT; without it the
// built-in stack is built. OUT/manifest.json, written last, lists every specifier with its exports and its file.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import fs from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { describe, shared } from "./prebuild/describe.mjs";
import { lazyBarrel, subpathsOf } from "./prebuild/barrels.mjs";
import { forProject } from "./prebuild/project.mjs";
import { BUILT_IN_SUBPATHS, KIT, builtInEntries } from "./prebuild/stack.mjs";

const [root, out, entriesFile] = process.argv.slice(2).map((each) => path.resolve(each));
const options = entriesFile ? forProject(root) : shared(root, { "@": KIT });
const entries = entriesFile ? JSON.parse(await fs.readFile(entriesFile, "utf8")) : await builtInEntries(root);

const modules = await describe(entries, options);
for (const [specifier, module] of Object.entries(modules)) {
  module.subpath = !entriesFile && specifier.startsWith("@radix-ui/");
  module.generated = await lazyBarrel(module, options);
  // Both kinds come out of an ES module build as one default export.
  module.unwrap = module.commonJs || Boolean(module.generated);
}
for (const barrel of entriesFile ? [] : BUILT_IN_SUBPATHS) {
  Object.assign(modules, await subpathsOf(barrel, modules[barrel], options));
}

await fs.mkdir(out, { recursive: true });
const files = await buildPackages();
// A project's pages get the built-in stack's runtime.
const runtime = entriesFile ? {} : await buildRuntime();
const listed = Object.entries(modules).map(
  ([specifier, { package: name, version, exports, open, subpath, file, unwrap }]) => [
    specifier,
    { package: name, version, exports, open, subpath, file, unwrap },
  ],
);
await fs.writeFile(
  path.join(out, "manifest.json"),
  JSON.stringify({ modules: Object.fromEntries(listed), files, runtime }),
);
// React's server renderer, which is loaded to list its exports, opens a port that would keep Node running.
process.exit(0);

/** One split build, so that shared code exists once. Each piece becomes a script that only registers a factory. */
async function buildPackages() {
  const outputName = (/** @type {string} */ specifier) => specifier.replace(/\W+/g, "_").replace(/^_/, "");
  const names = new Map(
    Object.keys(modules).map((specifier, index) => [`${outputName(specifier)}.${index}`, specifier]),
  );
  const { outputFiles, metafile } = await esbuild.build({
    ...options,
    entryPoints: [...names].map(([name, specifier]) => ({ in: `entry:${specifier}`, out: name })),
    plugins: [entriesPlugin(), ...options.plugins],
  });

  const scripts = outputFiles.filter((file) => file.path.endsWith(".js"));
  const saved = new Map(await Promise.all(scripts.map(saveAsFactory)));
  for (const [name, specifier] of names) modules[specifier].file = saved.get(`./${name}.js`);

  const described = [...saved].map(([id, file]) => {
    const imports = metafile.outputs[path.posix.join(options.outdir, id)].imports;
    const paths = [...new Set(imports.map((each) => each.path))];
    const chunks = paths.flatMap((each) => saved.get(`./${path.posix.relative(options.outdir, each)}`) ?? []);
    return [file, { id, chunks, imports: paths.filter((each) => Object.hasOwn(modules, each)) }];
  });
  return Object.fromEntries(described);
}

/**
 * Entries find each other at run time, which keeps a barrel lazy and React single.
 * @returns {esbuild.Plugin}
 */
function entriesPlugin() {
  return {
    name: "entries",
    setup(build) {
      build.onResolve({ filter: /^entry:/ }, (asked) => {
        const specifier = asked.path.slice("entry:".length);
        const { generated, source } = modules[specifier];
        return generated ? { path: specifier, namespace: "generated" } : { path: source };
      });
      build.onResolve({ filter: /^[^./]/ }, (asked) => {
        const specifier = [asked.path, asked.path.replace(/\.js$/, "")].find((each) => Object.hasOwn(modules, each));
        if (specifier && !hasItsOwnCopy(asked.resolveDir, modules[specifier])) return { path: specifier, external: true };
      });
      build.onLoad({ filter: /./, namespace: "generated" }, (asked) => {
        const { generated, source } = modules[asked.path];
        return { contents: generated, resolveDir: path.dirname(source) };
      });
    },
  };
}

/**
 * Whether Node would find another version of the module's package from this folder.
 * @param {string} folder
 * @param {import("./prebuild/describe.mjs").Module} module
 */
function hasItsOwnCopy(folder, { package: name, version }) {
  if (!entriesFile || !name || ["react", "react-dom"].includes(name)) return false;
  const places = createRequire(path.join(folder, "index.js")).resolve.paths(name) ?? [];
  const manifest = places.map((each) => path.join(each, name, "package.json")).find(existsSync);
  return manifest !== undefined && JSON.parse(readFileSync(manifest, "utf8")).version !== version;
}

/**
 * @param {esbuild.OutputFile} output
 * @returns {Promise<[id: string, file: string]>}
 */
async function saveAsFactory(output) {
  const id = `./${path.basename(output.path)}`;
  const { code } = await esbuild.transform(output.text, {
    format: "cjs",
    minifyWhitespace: true,
    minifySyntax: true,
    supported: { "dynamic-import": false },
    logLevel: "error",
  });
  // The parentheses tell V8 to compile the factory at once, so that it is parsed only one time.
  const script = `gridweave.define(${JSON.stringify(id)},(function(require,module,exports){"use strict";${code}}));`;
  return [id, await save(path.parse(id).name.replace(/[.-].*/, ""), script)];
}

async function buildRuntime() {
  const { outputFiles } = await esbuild.build({
    entryPoints: ["host", "check", "preview"].map((name) =>
      fileURLToPath(new URL(`runtime/${name}.ts`, import.meta.url)),
    ),
    outdir: out,
    bundle: true,
    write: false,
    format: "iife",
    target: "es2022",
    logLevel: "error",
  });
  const built = outputFiles.map(async (file) => {
    const { name } = path.parse(file.path);
    return [name, await save(name, file.text)];
  });
  return { ...Object.fromEntries(await Promise.all(built)), axe: await buildAxe() };
}

/** axe-core, with a `setTimeout` of its own that the page can replace. */
async function buildAxe() {
  const source = await fs.readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const factory = `(function(_,__,made,setTimeout){const module={exports:{}};${source}\nmade.axe=module.exports;made.pauseWith=(own)=>setTimeout=own})`;
  return save("axe", `gridweave.define("axe-core",${factory});`);
}

/**
 * @param {string} name
 * @param {string} script
 */
async function save(name, script) {
  const file = `${name}-${createHash("sha256").update(script).digest("hex").slice(0, 16)}.js`;
  await fs.writeFile(path.join(out, file), `${script}\n//# sourceURL=${file}\n`);
  return file;
}
