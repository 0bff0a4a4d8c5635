// The preview page: the component on the real clock, telling the viewer around it how it fares.
import { installPlaceholders } from "./images";
import { installLoopGuard } from "./loop-guard";
import { type Links, acceptDefinitions, link } from "./modules";
import { mount } from "./mount";
import { installNetwork } from "./scenario/network";
import { run } from "./scenario/run";
import { installSession } from "./scenario/session";
import type { Scenario, Workspace } from "./scenario/types";
import { installStubs } from "./stubs";
import { fileOf } from "./workspace";

interface Preview {
  workspace: Workspace;
  scenario: Scenario;
  css: string;
  links: Links;
  /** For each line of the script, its line in the source, or 0. */
  lines: number[];
}

const NOTICE_MS = 4000;
const SHELL_MS = 1500;
const POLL_MS = 25;

const tell = (message: object) => parent.postMessage(message, "*");

function setTheme(theme: unknown): void {
  document.documentElement.classList.toggle("dark", theme === "dark");
  document.documentElement.style.colorScheme = theme === "dark" ? "dark" : "light";
}

function notice(text: string, colour: string): HTMLElement {
  const box = Object.assign(document.createElement("div"), { textContent: text, role: "alert" });
  box.style.cssText = `position:fixed;z-index:2147483647;top:12px;left:50%;translate:-50%;max-width:90vw;padding:10px 14px;
    border-radius:8px;background:${colour};color:#fff;font:14px/1.4 system-ui;white-space:pre-wrap;pointer-events:none`;
  return document.body.appendChild(box);
}

async function letTheAppStart(isReady: () => boolean): Promise<void> {
  for (let waited = 0; waited < SHELL_MS && !isReady(); waited += POLL_MS)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

async function start(): Promise<void> {
  const { workspace, scenario, css, links, lines }: Preview = JSON.parse(
    document.getElementById("preview")!.textContent!,
  );
  const frame = new RegExp(`${fileOf(0)}:(\\d+)`);

  function report(error: any, componentStack = ""): string {
    const message = String(error?.message ?? error);
    const line = lines[Number(frame.exec(`${error?.stack}${componentStack}`)?.[1]) - 2] || undefined;
    tell({ type: "gridweave:error", message, line });
    return message;
  }
  const fail = (error: unknown, componentStack?: string) => void notice(report(error, componentStack), "#b91c1c");

  window.addEventListener("error", (event) => event.error && report(event.error));
  window.addEventListener("unhandledrejection", (event) => report(event.reason));
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  link(links);
  run.workspace = workspace;
  try {
    const { found } = await mount(scenario, { wait: letTheAppStart, onUncaught: fail, onCaught() {} });
    if (!found) fail("The file exports no single component to show.");
  } catch (error) {
    fail(error);
  }
  // React has queued its first render as a message, and this one queues behind it.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => tell({ type: "gridweave:ready" });
  port2.postMessage(null);
}

acceptDefinitions();
installPlaceholders();
installLoopGuard();
installNetwork(
  () => {},
  (work) => work,
);
installSession();
installStubs((kind, text) => {
  if (kind !== "dialog" || !text) return;
  const box = notice(text, "#27272a");
  setTimeout(() => box.remove(), NOTICE_MS);
});
setTheme(new URLSearchParams(location.search).get("theme"));
window.addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data?.type === "gridweave:theme") setTheme(data.theme);
  if (data?.type === "gridweave:ping") tell({ type: "gridweave:pong" });
});
document.addEventListener("DOMContentLoaded", start);
