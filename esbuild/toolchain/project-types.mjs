// A project's own TypeScript, where it is too unlike ours. It runs in a thread, which is ended if it takes too long,
// and like ours it sees only the stack's readable folders and the listed sources.
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";
import { readProject } from "./project-files.mjs";
import { ownProcessorSeconds, withinProcessorTime } from "./time-limit.mjs";

/** @typedef {import("./types.mjs").Request & { project: Required<import("./types.mjs").InProject> }} Request */

/**
 * Makes the function that gives the diagnostics of some files, by name, or null if time runs out.
 * @param {import("./main.mjs").Stack} stack
 */
export function projectCompiler(stack) {
  /** @type {Worker | undefined} */
  let thread;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @type {(request: import("./types.mjs").Request, names: string[]) => Promise<Record<string, unknown> | null>} */
  async function ask(request, names) {
    thread ??= new Worker(new URL(import.meta.url), { workerData: stack });
    // Reading the packages' types is not the file's doing, and so is not timed.
    thread.postMessage({ load: request }, []);
    await once(thread, "message");
    thread.postMessage({ names }, []);
    const answer = await withinProcessorTime(request.seconds, ownProcessorSeconds, once(thread, "message"));
    if (answer) return answer[0];
    await thread.terminate();
    thread = undefined;
    return null;
  }

  return /** @type {typeof ask} */ (
    (request, names) => {
      const answer = queue.then(() => ask(request, names));
      queue = answer.catch(() => {});
      return answer;
    }
  );
}

/** @param {import("./main.mjs").Stack} stack */
function serve({ root, readable }) {
  const ts = createRequire(`${root}/`)("typescript");
  const folders = [...readable, ...readable.map((each) => realpathSync(each))];
  const isInPackages = (/** @type {string} */ path) => folders.some((each) => `${path}/`.startsWith(`${each}/`));
  let files = { version: "", ...readProject(root, []) };
  let current = { given: new Map(), roots: /** @type {string[]} */ ([]), options: {} };

  const ownText = (/** @type {string} */ path) => current.given.get(path) ?? files.texts.get(path);
  const read = (/** @type {string} */ path) => ownText(path) ?? (isInPackages(path) ? ts.sys.readFile(path) : undefined);
  const service = ts.createLanguageService({
    getCurrentDirectory: () => root,
    getCompilationSettings: () => current.options,
    getScriptFileNames: () => current.roots,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptVersion: (/** @type {string} */ path) => ownText(path) ?? "",
    getScriptSnapshot: (/** @type {string} */ path) => {
      const text = read(path);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
    readFile: read,
    fileExists: (/** @type {string} */ path) => ownText(path) !== undefined || (isInPackages(path) && ts.sys.fileExists(path)),
    getDirectories: (/** @type {string} */ path) => (isInPackages(path) ? ts.sys.getDirectories(path) : []),
    directoryExists: (/** @type {string} */ path) => !isInPackages(path) || ts.sys.directoryExists(path),
    realpath: (/** @type {string} */ path) => (isInPackages(path) ? ts.sys.realpath(path) : path),
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
  });

  /** @param {Request} request */
  function load({ code, project }) {
    if (files.version !== project.version) {
      // An import that led nowhere may now lead to a new file.
      if (project.sources.some((name) => !files.texts.has(`${root}/${name}`)) || files.texts.size > project.sources.length)
        service.cleanupSemanticCache();
      files = { version: project.version, ...readProject(root, project.sources, project.overlay) };
    }
    const [file, ambient] = [`${root}/${project.file}`, `${root}/gridweave-ambient.d.ts`];
    const others = (project.others ?? []).map((name) => `${root}/${name}`);
    current = {
      given: new Map().set(file, code).set(ambient, project.ambient),
      roots: [...new Set([ambient, ...files.declarations, ...others, file])],
      options: ts.convertCompilerOptionsFromJson(project.ownOptions, root).options,
    };
    service.getProgram();
  }

  /** @type {(said: any) => { text: string, messageChain?: unknown[] }} In the form that our own compiler gives. */
  const chained = (said) => (said.messageText ? { text: said.messageText, messageChain: said.next?.map(chained) } : { text: said });

  /** @param {string} file */
  function diagnose(file) {
    const found = [...service.getSyntacticDiagnostics(file), ...service.getSemanticDiagnostics(file)];
    return found.map(({ start, code, messageText }) => ({ pos: start, code, ...chained(messageText) }));
  }

  parentPort?.on("message", (/** @type {{ load?: Request, names: string[] }} */ asked) => {
    const answer = asked.load ? load(asked.load) : Object.fromEntries(asked.names.map((name) => [name, diagnose(`${root}/${name}`)]));
    parentPort?.postMessage(answer, []);
  });
}

if (!isMainThread) serve(workerData);
