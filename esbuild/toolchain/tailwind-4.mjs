// The compiler of Tailwind 4, in the version that the stack has.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { findOverlaid, loadConfig } from "./config.mjs";
import { resolve } from "./packages.mjs";

// A design system remembers every class that it is asked about, so it is replaced now and then.
const CLASSES_PER_SYSTEM = 20_000;
const AS_SHEET = { conditions: ["style"], mainFields: ["style", "main"], resolveExtensions: [".css"] };

/**
 * The sheet is compiled for every check, and what it loads is loaded once.
 * @template T
 * @param {(name: string, base: string) => Promise<T>} load
 * @returns {typeof load}
 */
function once(load) {
  const loaded = new Map();
  return (name, base) => {
    const key = `${base}\0${name}`;
    if (!loaded.has(key)) loaded.set(key, load(name, base));
    return loaded.get(key);
  };
}

/**
 * @param {import("./main.mjs").Stack & { sheet: string }} stack
 * @param {Record<string, string>} overlay
 */
export async function open({ sheet }, overlay) {
  /** @type {typeof import("tailwindcss")} */
  const { __unstable__loadDesignSystem: loadDesignSystem, compile } = createRequire(sheet)("tailwindcss");
  const css = overlay[sheet] ?? (await readFile(sheet, "utf8"));
  const options = {
    base: dirname(sheet),
    loadStylesheet: once(async (name, base) => {
      const path = findOverlaid(name, base, overlay) ?? (await resolve(name, base, AS_SHEET)) ?? (await resolve(`./${name}`, base, AS_SHEET));
      if (!path?.endsWith(".css")) throw new Error(`there is no style sheet ${name}`);
      return { path, base: dirname(path), content: overlay[path] ?? (await readFile(path, "utf8")) };
    }),
    loadModule: once(async (name, base) => {
      const path = findOverlaid(name, base, overlay) ?? (await resolve(name, base, { platform: "node" }));
      if (!path) throw new Error(`there is no module ${name}`);
      return { path, base: dirname(path), module: await loadConfig(path, overlay) };
    }),
  };
  let system = loadDesignSystem(css, options);
  /** @type {ReturnType<typeof compile> | undefined} */
  let spare;
  const asked = new Set();

  return {
    /**
     * The CSS of each class, or null where it makes none.
     * @param {{ classes: string[] }} params
     */
    async rules({ classes }) {
      if (asked.size > CLASSES_PER_SYSTEM) {
        asked.clear();
        system = loadDesignSystem(css, options);
      }
      for (const name of classes) asked.add(name);
      return (await system).candidatesToCss(classes);
    },

    /** Every class and variant that Tailwind would suggest, and the stems that take a value. */
    async vocabulary() {
      const design = await system;
      return {
        classes: design.getClassList().map(([name]) => name),
        stems: design.utilities.keys("functional"),
        variants: design.getVariants().map(({ name }) => name),
      };
    },

    /**
     * A whole style sheet. A compiler keeps the classes of its earlier builds, so each is used once, and the next is
     * made while the page runs.
     * @param {{ classes: string[] }} params
     */
    async build({ classes }) {
      const compiler = spare ?? compile(css, options);
      spare = undefined;
      const built = (await compiler).build(classes);
      setImmediate(() => (spare ??= compile(css, options)));
      return built;
    },
  };
}
