// The frame in which a component is checked. It does as it is told and says what it sees; Python judges.
import { type Action, installPointerCapture, perform, scrollToEnd } from "./actions";
import { audit } from "./audit";
import { hydrate } from "./behaviour/hydration";
import type { Step } from "./behaviour/trail";
import { typing } from "./behaviour/typing";
import { behaviourReport, checkBehaviour, forgetBehaviour, replay, watchBehaviour } from "./behaviour/watch";
import { installRandom } from "./random";
import { installClock, now, timers, withImmediates } from "./clock";
import { asControl, elementOf, listControls } from "./controls";
import { installFiles } from "./files";
import { announceResize, installFrames, scrollAgain } from "./frames";
import { POINTED, withGroupHover } from "./hover";
import { installPlaceholders } from "./images";
import { isolate, removePeerConnections } from "./isolation";
import { layoutNews, watchChanges } from "./layout/changes";
import { measureLayout, pointOutLayout, restoreLayout } from "./layout/measure";
import { keepTheme, watchTheme } from "./layout/theme";
import { watchWidth } from "./layout/width";
import { type Links, acceptDefinitions, link, load } from "./modules";
import { allFibers, comeBack, contexts, loadReactDom, mount, mountedExports, unmount } from "./mount";
import { forgetConsole, forgetProblems, note, takeProblems, watchProblems } from "./problems";
import { isBlank, newClasses, newSelectors, overflow, roughText, spokenNames, visibleText } from "./reading";
import { effects, give, installInertia } from "./scenario/acceptance";
import { madeProps } from "./scenario/props";
import { run } from "./scenario/run";
import { installSession } from "./scenario/session";
import { noteNavigation } from "./scenario/shell";
import type { Scenario, Workspace } from "./scenario/types";
import { written } from "./scenario/writing";
import { type ClockAdvance, advance, flush, nextTask, waitFor } from "./settle";
import { findCurrentFiber, ownSite, setting, skipOwnerStacks, watchClassLists, watchReact18, watched } from "./sites";
import { clearStorage, installStubs, stored } from "./stubs";
import { forgetListeners, installTrace, noteTyped, takeTrace } from "./trace";
import { hooks } from "./workspace";

const tailwind = document.createElement("style");
const mutations = new MutationObserver((records) => {
  changed ||= records.some((each) => each.attributeName !== POINTED);
});
let showLife = () => {};
let mounting = false;
let changed = false;
let hasComeBack = false;
let dialogs: string[] = [];
/** Since the mount: the exports of the file under check that were in the page, and where its elements were made. */
let seen = { exports: new Set<string>(), sites: new Set<string>() };

const SHELL_START: ClockAdvance = { ms: 400, ticks: 2, timeouts: 60, frameGrowth: 8 };
const SHELL_WAITS = 5;
const LONGEST_SHELL_TIMEOUT = 5000;

/** How much to say of the page after a command. */
interface Looking {
  pace: ClockAdvance;
  controls?: "named" | "thorough";
}

function noteMounted(): any[] {
  const fibers = allFibers();
  for (const name of mountedExports(fibers)) seen.exports.add(name);
  for (const fiber of fibers) seen.sites.add(String(ownSite(fiber.memoizedProps)));
  seen.sites.delete("null");
  return fibers;
}

/** Leaves the frame as a fresh one would be, but with the packages loaded. */
async function clear(): Promise<void> {
  unmount();
  await flush();
  timers.clear();
  forgetListeners();
  clearStorage();
  for (const each of document.querySelectorAll("body > :not(#root), #root > *")) each.remove();
  for (const each of [document.documentElement, document.body])
    ["class", "style"].forEach((name) => each.removeAttribute(name));
  forgetProblems();
}

/** What the app does while it starts is not the component's doing. */
async function letTheAppStart(isReady: () => boolean): Promise<void> {
  await advance(SHELL_START, showLife);
  const isWaiting = () => [...timers.values()].some((each) => !each.repeats && each.delay <= LONGEST_SHELL_TIMEOUT);
  for (let waits = 0; waits < SHELL_WAITS && !isReady() && isWaiting(); waits++)
    await advance({ ...SHELL_START, ms: 1000 }, showLife);
  forgetProblems();
}

async function look({ pace, controls }: Looking) {
  keepTheme();
  await advance(pace, showLife);
  if (!hasComeBack && comeBack()) {
    hasComeBack = true;
    await advance(SHELL_START, showLife);
  }
  await checkBehaviour(pace);
  if (run.workspace.isProject) noteMounted();
  const text = controls === "thorough" ? visibleText() : roughText();
  const pending = [...timers.values()];
  return {
    problems: takeProblems(),
    text,
    behaviour: behaviourReport(text),
    size: document.getElementsByTagName("*").length,
    changed,
    keptState: setting.kept,
    dialogs,
    stored: JSON.stringify(stored),
    classes: newClasses(),
    selectors: newSelectors(tailwind.sheet),
    timeouts: pending
      .filter((timer) => !timer.repeats)
      .slice(0, 50)
      .map((timer) => [timer.delay, timer.due - now()]),
    ticking: pending.some((timer) => timer.repeats),
    controls: controls ? listControls(controls === "thorough") : { ids: [], described: [] },
    layout: layoutNews(),
    spoken: controls === "thorough" ? spokenNames() : [],
    trace: takeTrace(),
  };
}

function beginAction(): void {
  mutations.takeRecords();
  scrollAgain();
  changed = setting.kept = hasComeBack = false;
  dialogs = [];
}

/** One piece to a task, so that a component that arrives need not wait for the rest. */
async function preload(likely: [specifier: string, name: string][]): Promise<void> {
  for (const [specifier, name] of likely) {
    await nextTask();
    if (mounting) return;
    void load(specifier)[name];
  }
}

const COMMANDS = {
  /** All that can be done before the component is known. */
  prepare({ links, likely }: { links: Links; likely: [specifier: string, name: string][] }) {
    link(links);
    // React would log a timeline of every render for the browser's profiler.
    const { timeStamp, createTask } = console as any;
    Object.assign(console, { timeStamp: undefined, createTask: undefined });
    watchReact18((error) => note("caught", error));
    withImmediates(() => [loadReactDom(), load("react/jsx-runtime"), load("react/jsx-dev-runtime")]);
    Object.assign(console, { timeStamp, createTask });
    skipOwnerStacks();
    void preload(likely);
  },

  /** Once in a frame, before the first mount. */
  open({ workspace, css, links }: { workspace: Workspace; css: string; links: Links }) {
    link(links);
    run.workspace = workspace;
    mounting = true;
    tailwind.textContent = withGroupHover(css);
    document.head.append(tailwind);
    watchChanges();
    watchTheme();
    watchWidth();
    mutations.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  },

  /** `stored` is what an earlier look found in storage. */
  async mount(given: { scenario: Scenario; stored: string }) {
    const isReused = Boolean(run.scenario);
    if (isReused) await clear();
    forgetBehaviour(given.scenario);
    for (const [name, items] of Object.entries(JSON.parse(given.stored))) Object.assign(stored[name], items);
    seen = { exports: new Set(), sites: new Set() };
    hasComeBack = false;
    try {
      return await mount(given.scenario, {
        wait: letTheAppStart,
        onRender: findCurrentFiber,
        onUncaught: (error, componentStack) => note("thrown", error, { componentStack, fatal: true }),
        onCaught: (error, componentStack) => note("caught", error, { componentStack }),
      });
    } catch (error) {
      note("thrown", error, { fatal: true });
      return { found: true, candidates: [] };
    } finally {
      if (isReused) forgetConsole();
    }
  },

  /** What has come of the scenario's inputs so far. */
  observe() {
    const fibers = noteMounted();
    return { ...run.observed, ...contexts(fibers), exports: [...seen.exports], sites: [...seen.sites] };
  },

  /** For the requests from now on. */
  setNetwork({ network }: Pick<Scenario, "network">) {
    run.scenario.network = network;
  },

  give,

  effects,

  writtenProps: () => written(madeProps()),

  look,

  replay: ({ steps }: { steps: Step[] }) => replay(steps, showLife),

  async hydrate(given: { links: Links; stored: string }) {
    link(given.links);
    await clear();
    for (const [name, items] of Object.entries(JSON.parse(given.stored))) Object.assign(stored[name], items);
    return hydrate();
  },

  isBlank,

  async act(given: Looking & { id: number; action: Action; value: string }) {
    beginAction();
    if (given.action === "fill") noteTyped(elementOf(given.id), given.value);
    typing.isEveryKey = given.controls === "thorough";
    const refusal = await perform(elementOf(given.id), given.action, given.value);
    return refusal ? { refusal } : look(given);
  },

  /** Comes before a key is pressed from outside. */
  beginAction,

  focus: ({ id }: { id: number }) => perform(elementOf(id), "focus", ""),

  scrollToEnd,

  /** The pieces of plain text that could be clicked. */
  texts() {
    const holders = new Set<Element>();
    visibleText((piece, element) => piece.trim() && holders.add(element));
    return [...holders].slice(0, 2000).map(asControl);
  },

  /** Without a pace, the code is not told, and only its CSS responds. */
  async resized({ pace }: { pace: ClockAdvance | null }) {
    if (pace) {
      announceResize();
      await advance(pace, showLife);
    }
    return { overflow: overflow(), controls: listControls(false) };
  },

  audit,

  measureLayout: (asked: any) => measureLayout(asked, tailwind.textContent),
  pointOutLayout,
  restoreLayout,
};

function serve(port: MessagePort): void {
  const { stringify } = JSON;
  const send = port.postMessage.bind(port);
  showLife = () => send(stringify({ busy: true }));
  port.onmessage = async ({ data: [command, given] }: MessageEvent<[keyof typeof COMMANDS, any]>) => {
    try {
      send(stringify({ result: (await COMMANDS[command](given)) ?? null }));
    } catch (error: any) {
      send(stringify({ failure: String(error?.stack ?? error) }));
    }
  };
}

function install(): void {
  const onEffect = (kind?: unknown, text?: string) => {
    changed = true;
    if (kind === "navigation") queueMicrotask(noteNavigation);
    if (kind === "dialog" && text && dialogs.length < 10) dialogs.push(text.slice(0, 1000).toWellFormed());
  };
  installInertia();
  installClock();
  installRandom();
  installFrames();
  installStubs(onEffect);
  installPointerCapture();
  installFiles();
  installTrace();
  installPlaceholders((image) => {
    waitFor(
      new Promise((resolve) =>
        ["load", "error"].forEach((type) => image.addEventListener(type, resolve, { once: true })),
      ),
    );
  });
  isolate(onEffect);
  installSession();
  hooks.watch = watched;
  run.onEffect = onEffect;
  watchProblems();
  watchClassLists();
  watchBehaviour();
  for (const type of ["input", "reset", "invalid"]) window.addEventListener(type, onEffect, true);
  window.addEventListener("message", (event) => serve(event.ports[0]), { once: true });
}

// The browser runs this in every frame of the tab, those that a component makes included.
acceptDefinitions();
removePeerConnections();
if (window !== top && parent === top) install();
