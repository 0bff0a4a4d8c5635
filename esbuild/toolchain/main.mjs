// The long-lived process behind the static stages. It reads one JSON request a line on stdin, and answers each on
// stdout as soon as it is done. Its one argument is the stack, as JSON.
import { createInterface } from "node:readline";

/**
 * @typedef {object} Stack What code is checked against; see gridweave/check/tools/stack.py.
 * @property {string} root
 * @property {string[]} readable
 * @property {string[]} declarations
 * @property {string | null} sheet
 * @property {number | null} tailwind
 * @property {string | null} tailwindConfig
 * @property {Record<string, unknown>} compilerOptions
 */

/** @type {Stack} */
const stack = JSON.parse(process.argv[2]);

// A project's Tailwind config may log, and stdout is for answers.
console.log = console.info = console.error;

// A tool is loaded on first use, so that a check pays only for the stages that it asks for.
/** @type {Record<string, () => Promise<{ start(stack: Stack): Promise<Record<string, Function>> }>>} */
const modules = {
  syntax: () => import("./syntax.mjs"),
  types: () => import("./types.mjs"),
  lint: () => import("./lint.mjs"),
  packages: () => import("./packages.mjs"),
  tailwind: () => import("./tailwind.mjs"),
};
/** @type {Record<string, Promise<Record<string, Function>>>} */
const tools = {};

/** @param {{ id: number, tool: string, method: string, params: unknown }} request */
async function answer({ id, tool, method, params }) {
  try {
    tools[tool] ??= modules[tool]().then((module) => module.start(stack));
    return { id, result: await (await tools[tool])[method](params) };
  } catch (error) {
    return { id, error: `${tool}: ${error instanceof Error ? error.stack : error}` };
  }
}

// This process leads its own group, so every tool ends with it, even a busy one, however Python ended.
const endAll = () => process.kill(-process.pid, "SIGKILL");

process.stdout.on("error", endAll);
createInterface({ input: process.stdin })
  .on("line", async (line) => process.stdout.write(`${JSON.stringify(await answer(JSON.parse(line)))}\n`))
  .on("close", endAll);
