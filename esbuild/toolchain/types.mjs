// TypeScript's native compiler, kept running. It sees a file system that holds only the stack's readable folders and
// a project's listed sources, so no import or reference of any form leads elsewhere.
import { realpathSync } from "node:fs";
import { API } from "typescript/async";
import { createFileSystemWithLib } from "typescript/fs";
import { describeInputs } from "./inputs/describe.mjs";
import { describeHooks } from "./hook-types.mjs";
import { readProject } from "./project-files.mjs";
import { projectCompiler } from "./project-types.mjs";
import { processorSecondsOf, withinProcessorTime } from "./time-limit.mjs";

const ROOT = "/stack";

// A file that keeps the compiler busy this long is left to it, and a second compiler takes over the queue.
const PATIENCE_MS = 3000;
const KEPT_PROGRAMS = 4;
// The two sides of a change are asked about by turns.
const KEPT_VERSIONS = 2;

/** @typedef {{ file: string, decides: boolean, options: object, ambient: string, version: string, sources: string[], overlay: Record<string, string>, others?: string[], together?: boolean, ownOptions?: object }} InProject */
/** @typedef {import("./syntax.mjs").File & { overrides?: object, seconds: number, pin?: boolean, project?: InProject }} Request */
/** @typedef {import("typescript/async").Snapshot} Snapshot */
/** @typedef {import("typescript/async").Project} Project */

class Compiler {
  /**
   * By options and imports, the most recently used last. A file that is put in the place of one with the same imports
   * needs nothing resolved again, and while any program holds a package's declarations they stay parsed.
   * @type {Map<string, Snapshot>}
   */
  programs = new Map();
  /** @type {Snapshot[]} Programs that are held for good. */
  pinned = [];
  /**
   * A project's files by version, the most recently used last. `shared` are programs of many of them, whose checker
   * remembers what they have in common.
   * @type {Map<string, { snapshot: Snapshot, texts: Map<string, string>, declarations: string[], shared: Map<string, Snapshot> }>}
   */
  versions = new Map();

  /** @param {import("./main.mjs").Stack} stack */
  constructor(stack) {
    this.stack = stack;
    // The packages that the `types` option names are looked for from here.
    this.api = new API({ cwd: stack.root });
  }

  /** The compiler's process. The API has no public way to end it while it is busy, or to tell that it died. */
  get process() {
    return /** @type {import("node:child_process").ChildProcess} */ (/** @type {any} */ (this.api).client.process);
  }

  /**
   * A snapshot of its own for the file, unless it can share one. The kept programs are never checked, and so hold no checker's memory.
   * @param {Request} request
   */
  async load({ code, language, overrides, pin, project }) {
    const file = project ? `${this.stack.root}/${project.file}` : `${ROOT}/component.${language}`;
    const sources = project && this.versions.get(project.version);
    if (project?.together && sources?.texts.get(file) === code) {
      const kind = JSON.stringify([project.options, project.others, overrides]);
      const snapshot = sources.shared.get(kind) ?? (await this.createInProject(file, code, project, overrides));
      sources.shared.set(kind, snapshot);
      return { file, snapshot, isShared: true };
    }
    if (project?.together) project = { ...project, others: [] };
    const key = JSON.stringify([file, project?.version, project?.others, overrides, code.match(/(?<=\b(?:from|import) *["'])[^"'\n]+/g)]);
    const program = this.programs.get(key) ?? (await (project ? this.createInProject(file, code, project, overrides) : this.create(file, code, overrides)));
    this.programs.delete(key);
    if (pin) this.pinned.push(program);
    else this.programs.set(key, program);
    if (this.programs.size > KEPT_PROGRAMS) {
      const [[oldest, dropped]] = this.programs;
      this.programs.delete(oldest);
      await dropped.dispose();
    }
    return { file, snapshot: await program.update({ fileSystem: { kind: "layer", files: { [file]: code } }, ensurePrograms: true }) };
  }

  /**
   * @param {string} file
   * @param {string} code
   * @param {Request["overrides"]} overrides
   */
  async create(file, code, overrides) {
    const { root, readable, declarations, compilerOptions } = this.stack;
    const { options } = await this.api.parseJsonConfigFileContent(
      { compilerOptions: { ...compilerOptions, ...overrides }, files: [file] },
      { configDirectory: ROOT },
    );
    this.watchProcess();
    // The compiler goes on from a package's real path, so each folder is mounted there too.
    const mounts = readable.flatMap((name) => {
      const link = { target: realpathSync(`${root}/${name}`), host: true };
      return [`${ROOT}/${name}`, link.target].map((path) => [path, link]);
    });
    const symlinks = Object.fromEntries(mounts);
    return this.api.createSnapshot({
      fileSystem: createFileSystemWithLib([[file, code]], { symlinks }),
      createPrograms: [{ rootFiles: [file, ...declarations.map((name) => `${ROOT}/${name}`)], compilerOptions: options }],
    });
  }

  /**
   * @param {string} file
   * @param {string} code
   * @param {InProject} project
   * @param {Request["overrides"]} overrides
   */
  async createInProject(file, code, project, overrides) {
    const { root, compilerOptions } = this.stack;
    const { options } = await this.api.parseJsonConfigFileContent(
      { compilerOptions: { ...(project.decides ? {} : compilerOptions), ...project.options, ...overrides }, files: [file] },
      { configFileName: `${root}/tsconfig.json` },
    );
    this.watchProcess();
    const { snapshot, declarations } = await this.readSources(project);
    const ambient = `${root}/gridweave-ambient.d.ts`;
    const others = (project.others ?? []).map((name) => `${root}/${name}`);
    return snapshot.update({
      fileSystem: { kind: "layer", files: { [file]: code, [ambient]: project.ambient } },
      createPrograms: [{ rootFiles: [...new Set([file, ambient, ...declarations, ...others])], compilerOptions: options }],
    });
  }

  /** @param {InProject} project */
  async readSources({ version, sources, overlay }) {
    const kept = this.versions.get(version);
    if (kept) {
      this.versions.delete(version);
      this.versions.set(version, kept);
      return kept;
    }
    const { root, readable } = this.stack;
    const { texts, declarations } = readProject(root, sources, overlay);
    const folders = [...readable, ...readable.map((each) => realpathSync(each))];
    const symlinks = Object.fromEntries(folders.map((each) => [each, { target: realpathSync(each), host: true }]));
    const fileSystem = createFileSystemWithLib([...texts], { symlinks });
    // A mount inside another would hide the rest of that one.
    const mounts = Object.entries(fileSystem.symlinks ?? {});
    fileSystem.symlinks = Object.fromEntries(mounts.filter(([path]) => !folders.some((each) => path.startsWith(`${each}/`))));
    const snapshot = await this.api.createSnapshot({ fileSystem });
    if (this.versions.size === KEPT_VERSIONS) {
      const [[oldest, dropped]] = this.versions;
      this.versions.delete(oldest);
      for (const each of [dropped.snapshot, ...dropped.shared.values()]) await each.dispose();
    }
    const read = { snapshot, texts, declarations, shared: new Map() };
    this.versions.set(version, read);
    return read;
  }

  /** A request that is under way when the compiler dies is never answered. Python replaces the whole toolchain. */
  watchProcess() {
    if (!this.programs.size && !this.pinned.length) this.process.on("exit", () => this.process.killed || process.exit(1));
  }
}

/**
 * @param {Project} project
 * @param {string} file
 */
async function diagnose({ program }, file) {
  const found = await Promise.all([program.getSyntacticDiagnostics(file), program.getSemanticDiagnostics(file)]);
  return found.flat().map(({ pos, code, text, messageChain }) => ({ pos, code, text, messageChain }));
}

/**
 * The work's result, or null if it takes longer than `ms`.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} work
 * @returns {Promise<T | null>}
 */
function within(ms, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, null);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** @param {import("./main.mjs").Stack} stack */
export async function start(stack) {
  const askTheirs = projectCompiler(stack);
  let current = new Compiler(stack);
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @type {Promise<unknown>} Settles when the compiler that was last left behind has ended. */
  let straggler = Promise.resolve();

  /**
   * Runs one job at a time, so that each is timed alone. Gives null if the job runs out of time.
   * @template T
   * @param {Request} request
   * @param {(project: Project, file: string) => Promise<T>} job
   * @param {number} patience
   * @returns {Promise<T | null>}
   */
  function run(request, job, patience = PATIENCE_MS) {
    const turn = queue.then(async () => {
      const compiler = current;
      const { snapshot, file, isShared } = await compiler.load(request);
      const result = withinProcessorTime(request.seconds, () => processorSecondsOf(compiler.process), job(snapshot.getProjects()[0], file));
      if (await within(patience, result)) {
        if (!isShared) snapshot.dispose().catch(() => {});
      } else {
        await straggler;
        current = new Compiler(stack);
        straggler = result.catch(() => {}).then(() => compiler.process.kill("SIGKILL"));
      }
      return { result };
    });
    queue = turn.catch(() => {});
    return turn.then(({ result }) => result);
  }

  return {
    /** @param {Request} request */
    async check(request) {
      const { ownOptions, file = "" } = request.project ?? {};
      return ownOptions ? ((await askTheirs(request, [file]))?.[file] ?? null) : run(request, diagnose);
    },

    /**
     * The diagnostics of a project's `others`, by name, with the request's code in the place of its file.
     * @param {Request} request
     */
    checkOthers(request) {
      const { others = [] } = request.project ?? {};
      return run(request, async (project) => {
        const entries = others.map(async (name) => [name, await diagnose(project, `${stack.root}/${name}`)]);
        return Object.fromEntries(await Promise.all(entries));
      }, request.seconds * 1000);
    },

    /**
     * What the file, and the others that are named, take from outside.
     * @param {Request & { wanted: { name: string | null, isMounted: boolean, isServed: boolean }[], firstId: number }} request
     */
    inputs: (request) =>
      run(
        request,
        (project, file) => describeInputs(project, request.wanted.map(({ name, ...rest }) => ({ ...rest, path: name ? `${stack.root}/${name}` : file })), request.firstId),
        request.seconds * 1000,
      ),

    /** @param {Request} request */
    hooks: (request) => run(request, describeHooks, request.seconds * 1000),

    /**
     * The names, types included, that each module imported by the file exports.
     * @param {Request} request
     */
    exports: (request) =>
      run(request, async ({ program, checker }, file) => {
        const { imports = [] } = (await program.getSourceFile(file)) ?? {};
        const entries = imports.map(async (specifier) => {
          const module = await checker.getSymbolAtLocation(specifier);
          const symbols = module ? await checker.getExportsOfModule(module) : [];
          return [/** @type {import("typescript/ast").StringLiteral} */ (specifier).text, symbols.map(({ name }) => name)];
        });
        return Object.fromEntries(await Promise.all(entries));
      }),
  };
}
