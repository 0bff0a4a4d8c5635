// What the files of a program take from outside: props, answers to requests, sessions and contexts.
import { instrument } from "./boundaries.mjs";
import { componentsOf } from "./components.mjs";
import { Shapes } from "./shapes.mjs";
import { usageOf } from "./usage.mjs";

/** @import { Project } from "typescript/async" */
/** @typedef {{ path: string, isMounted: boolean, isServed: boolean }} Wanted */

/** @type {WeakMap<Project, { shapes: Shapes, files: Map<string, Promise<any>> }>} */
const described = new WeakMap();

/**
 * @param {Project} project
 * @param {Wanted[]} wanted
 * @param {number} firstId
 */
export async function describeInputs(project, wanted, firstId) {
  const kept = described.get(project) ?? { shapes: new Shapes(project.checker, firstId), files: new Map() };
  described.set(project, kept);
  const found = await Promise.all(
    wanted.map((each) => {
      const key = JSON.stringify(each);
      kept.files.set(key, kept.files.get(key) ?? describeFile(project, each, kept.shapes));
      return kept.files.get(key);
    }),
  );
  return found.map((each) => each ?? {});
}

/** @type {(project: Project, wanted: Wanted, shapes: Shapes) => Promise<object | undefined>} */
async function describeFile({ program }, { path, isMounted, isServed }, shapes) {
  const file = await program.getSourceFile(path);
  if (!file) return;
  const components = isMounted || isServed ? await componentsOf(file, shapes) : [];
  const served = isServed ? components.filter((each) => each.isAsync) : [];
  const { text, shifts, boundaries } = await instrument(file, shapes, served);
  const roots = [...components.flatMap((each) => each.props ?? []), ...boundaries.flatMap((each) => each.shapes)];
  const table = {};
  await Promise.all([...new Set(roots)].map((root) => shapes.collect(root, table)));
  return { components, text, shifts, boundaries, usage: usageOf(file), shapes: table };
}
