// The compiler of a project's Tailwind 3. A sheet is built by the pipeline of its PostCSS plugin, so that it is what the
// project's own build would make. Single classes are looked up through the functions that its editor plugin uses.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { loadConfig } from "./config.mjs";

const KEPT_SHEETS = 8;

/**
 * @param {import("./main.mjs").Stack} stack
 * @param {Record<string, string>} overlay
 */
export async function open({ root, sheet, tailwindConfig }, overlay) {
  const fromTailwind = createRequire(createRequire(sheet ?? `${root}/`).resolve("tailwindcss"));
  const postcss = fromTailwind("postcss");
  const { generateRules } = fromTailwind("./lib/generateRules");
  const pipeline = fromTailwind("./processTailwindFeatures").default;
  const source = postcss.parse(sheet ? (overlay[sheet] ?? (await readFile(sheet, "utf8"))) : "@tailwind base; @tailwind components; @tailwind utilities;");
  let configFile = tailwindConfig;
  source.walkAtRules("config", (/** @type {{ params: string, remove(): void }} */ rule) => {
    configFile = resolve(dirname(sheet ?? root), rule.params.slice(1, -1));
    rule.remove();
  });
  const config = fromTailwind("../resolveConfig")({ ...(configFile ? await loadConfig(configFile, overlay) : {}), content: [] });

  /**
   * A context keeps the classes of its earlier builds, so each build has its own.
   * @param {string[]} classes
   */
  async function compile(classes) {
    /** @type {any} */
    let context;
    const content = [{ content: classes.join("\n"), extension: "html" }];
    const plugin = pipeline((/** @type {any} */ { createContext }) => () => (context = createContext(config, content)));
    const { css } = await postcss([plugin]).process(source.clone(), { from: undefined, map: false });
    return { css, context };
  }
  const { context } = await compile([]);

  const extract = fromTailwind("./lib/defaultExtractor").defaultExtractor(context);
  /** @type {Map<string, boolean>} */
  const yielding = new Map();
  /** @type {Map<string, Promise<string>>} By their classes, the most recently used last. */
  const sheets = new Map();

  /** Most of a file's words are no classes, and most edits add none. */
  function build(/** @type {string[]} */ words) {
    for (const word of words.filter((each) => !yielding.has(each)))
      yielding.set(word, generateRules(new Set(extract(word)), context).length > 0);
    const classes = words.filter((each) => yielding.get(each));
    const key = classes.join(" ");
    const built = sheets.get(key) ?? compile(classes).then(({ css }) => css);
    sheets.delete(key);
    sheets.set(key, built);
    if (sheets.size > KEPT_SHEETS) sheets.delete([...sheets.keys()][0]);
    return built;
  }

  /** @param {string} name */
  function cssOf(name) {
    const rules = postcss.root({ nodes: generateRules(new Set([name]), context).map((/** @type {any[]} */ [, rule]) => rule.clone()) });
    rules.walkAtRules("defaults", (/** @type {{ remove(): void }} */ rule) => void rule.remove());
    return String(rules);
  }

  return {
    /** @param {{ classes: string[] }} params */
    rules: ({ classes }) => classes.map((name) => cssOf(name) || null),
    vocabulary: () => ({
      classes: context.getClassList(),
      stems: [],
      variants: [...context.variantMap.keys()].filter((name) => typeof name === "string"),
    }),
    /** @param {{ classes: string[] }} params */
    build: ({ classes }) => build(classes),
  };
}
