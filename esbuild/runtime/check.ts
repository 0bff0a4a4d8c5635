// The frame in which a component is checked. It does as it is told and says what it sees; Python judges.
import { type Action, installPointerCapture, perform, scrollToEnd } from "./actions";
import { audit } from "./audit";
import { installRandom } from "./random";
import { installClock, now, timers, withImmediates } from "./clock";
import { asControl, elementOf, listControls } from "./controls";
import { installFiles } from "./files";
import { announceResize, installFrames, scrollAgain } from "./frames";
import { POINTED, withGroupHover } from "./hover";
import { installPlaceholders } from "./images";
import { isolate, network, removePeerConnections } from "./isolation";
import { type Links, acceptDefinitions, link, load } from "./modules";
import { loadReactDom, mount } from "./mount";
import { note, takeProblems, watchProblems } from "./problems";
import { isBlank, newClasses, newSelectors, oddTexts, overflow, roughText, spokenNames, visibleText } from "./reading";
import { type ClockAdvance, advance, nextTask, waitFor } from "./settle";
import { findCurrentFiber, setting, skipOwnerStacks, watchClassLists, watchedRequire } from "./sites";
import { installStubs, stored } from "./stubs";

const tailwind = document.createElement("style");
const mutations = new MutationObserver((records) => {
  changed ||= records.some((each) => each.attributeName !== POINTED);
});
let showLife = () => {};
let mounting = false;
let changed = false;
let dialogs: string[] = [];

/** How much to say of the page after a command. */
interface Looking {
  pace: ClockAdvance;
  controls?: "named" | "thorough";
}

interface Mounting {
  script: string;
  sources: Record<string, string>;
  css: string;
  links: Links;
  /** What an earlier look found in storage. */
  stored: string;
  requestsFail: boolean;
}

async function look({ pace, controls }: Looking) {
  await advance(pace, showLife);
  const text = controls === "thorough" ? visibleText() : roughText();
  const pending = [...timers.values()];
  return {
    problems: takeProblems(),
    text,
    odd: oddTexts(text),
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
    spoken: controls === "thorough" ? spokenNames() : [],
  };
}

function beginAction(): void {
  mutations.takeRecords();
  scrollAgain();
  changed = setting.kept = false;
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
    withImmediates(() => [loadReactDom(), load("react/jsx-runtime"), load("react/jsx-dev-runtime")]);
    Object.assign(console, { timeStamp, createTask });
    skipOwnerStacks();
    void preload(likely);
  },

  async mount(given: Mounting) {
    for (const [name, items] of Object.entries(JSON.parse(given.stored))) Object.assign(stored[name], items);
    link(given.links);
    network.fails = given.requestsFail;
    mounting = true;
    tailwind.textContent = withGroupHover(given.css);
    document.head.append(tailwind);
    mutations.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    try {
      const { component, candidates } = mount({
        script: given.script,
        sources: given.sources,
        require: watchedRequire,
        onRender: findCurrentFiber,
        onUncaught: (error, componentStack) => note("thrown", error, { componentStack, fatal: true }),
        onCaught: (error, componentStack) => note("caught", error, { componentStack }),
      });
      return { found: Boolean(component), candidates };
    } catch (error) {
      note("thrown", error, { fatal: true });
      return { found: true, candidates: [] };
    }
  },

  look,

  isBlank,

  async act(given: Looking & { id: number; action: Action; value: string }) {
    beginAction();
    const refusal = await perform(elementOf(given.id), given.action, given.value);
    return refusal ? { refusal } : look(given);
  },

  /** Comes before a key is pressed from outside. */
  beginAction,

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
    if (kind === "dialog" && text && dialogs.length < 10) dialogs.push(text.slice(0, 1000).toWellFormed());
  };
  installClock();
  installRandom();
  installFrames();
  installStubs(onEffect);
  installPointerCapture();
  installFiles();
  installPlaceholders((image) => {
    waitFor(
      new Promise((resolve) =>
        ["load", "error"].forEach((type) => image.addEventListener(type, resolve, { once: true })),
      ),
    );
  });
  isolate(onEffect);
  watchProblems();
  watchClassLists();
  for (const type of ["input", "reset", "invalid"]) window.addEventListener(type, onEffect, true);
  window.addEventListener("message", (event) => serve(event.ports[0]), { once: true });
}

// The browser runs this in every frame of the tab, those that a component makes included.
acceptDefinitions();
removePeerConnections();
if (window !== top && parent === top) install();
