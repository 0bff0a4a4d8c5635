// Tailwind's scanner, and the stack's own compiler. The only CSS that the compiler sees is the stack's own sheet.
import { Scanner } from "@tailwindcss/oxide";

/** @param {import("./main.mjs").Stack} stack */
export async function start(stack) {
  /** @type {Promise<Record<string, Function>> | undefined} */
  let compiler;
  /** @param {string} method */
  const compiling = (method) => async (/** @type {{ overlay: Record<string, string> }} */ params) => {
    compiler ??= import(stack.tailwind === 3 ? "./tailwind-3.mjs" : "./tailwind-4.mjs").then(({ open }) => open(stack, params.overlay));
    try {
      return await (await compiler)[method](params);
    } catch (error) {
      throw new Error(`cannot compile ${stack.sheet ?? stack.tailwindConfig}: ${error}`, { cause: error });
    }
  };

  return {
    /**
     * The words that a real build would take for classes in this text.
     * @param {{ code: string }} file
     */
    scan: ({ code }) => new Scanner({}).scanFiles([{ content: code, extension: "tsx" }]),
    rules: compiling("rules"),
    vocabulary: compiling("vocabulary"),
    build: compiling("build"),
  };
}
