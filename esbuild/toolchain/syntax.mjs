// Oxc gives the syntax tree, and esbuild the JavaScript. Neither is let near the file system.
import { transform } from "esbuild";
// @ts-expect-error The bindings come without types. The typed entry would parse the JSON only for us to print it again.
import { parseSync } from "oxc-parser/src-js/bindings";
import { trace } from "./trace/trace.mjs";

/** @typedef {{ code: string, language: "tsx" | "ts" | "jsx" }} File */

export async function start() {
  return {
    trace,

    /**
     * The tree stays the JSON text that the native parser makes, since only Python reads it.
     * @param {File} file
     */
    parse({ code, language }) {
      const options = { lang: language, sourceType: "module", astType: "ts", preserveParens: false };
      const { program, comments, errors } = parseSync(`component.${language}`, code, options);
      return { program, comments, errors };
    },

    /**
     * What the file imports and exports.
     * @param {File} file
     */
    outline: ({ code, language }) => parseSync(`component.${language}`, code, { lang: language }).module,

    /** @param {File & { options: import("esbuild").TransformOptions }} file */
    async compile({ code, language, options }) {
      try {
        const result = await transform(code, { ...options, loader: language, sourcefile: `component.${language}` });
        return { script: result.code, map: result.map, errors: [] };
      } catch (error) {
        const { errors } = /** @type {Partial<import("esbuild").TransformFailure>} */ (error);
        // A message with no place in the source is about esbuild, not about the code.
        if (!errors?.every((each) => each.location)) throw error;
        return { script: "", map: "", errors };
      }
    },
  };
}
