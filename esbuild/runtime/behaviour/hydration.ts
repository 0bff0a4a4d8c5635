// Renders a page as a Next.js server would, and hydrates the result as a browser would.
// The workspace's modules are run once more for the server, without the names that only a browser has.
import { moveTo, now, dateReader } from "../clock";
import { load } from "../modules";
import { loadReactDom, wholePage } from "../mount";
import { flush } from "../settle";
import { hooks } from "../workspace";
import { framesOf, report, takeReport } from "./report";

const ONLY_IN_A_BROWSER = (
  "window self document location history localStorage sessionStorage indexedDB screen innerWidth innerHeight " +
  "devicePixelRatio matchMedia getComputedStyle requestAnimationFrame addEventListener Audio Image AudioContext " +
  "Notification IntersectionObserver ResizeObserver MutationObserver HTMLElement DOMParser FileReader speechSynthesis"
).split(" ");
const TRANSFER_MS = 1200;
// Without its table, the browser's parser drops such an element.
const TABLE_PART = /^<t(?:r|d|h|head|body|foot)\b/;

export async function hydrate() {
  takeReport();
  await serveAndHydrate();
  return { symptoms: takeReport().symptoms.filter(({ code }) => /^(server|hydration)-/.test(code)) };
}

async function serveAndHydrate(): Promise<void> {
  const unsteady: Error[] = [];
  const html = serve(() => unsteady.length < 20 && unsteady.push(new Error()));
  if (!html || TABLE_PART.test(html)) return;
  moveTo(now() + TRANSFER_MS);
  const container = document.body.appendChild(document.createElement("div"));
  container.innerHTML = html;
  const served = container.textContent!;
  let mismatch: Error | undefined;
  const root = loadReactDom().hydrateRoot(container, wholePage(), {
    onRecoverableError(_: unknown, { componentStack }: { componentStack: string }) {
      mismatch ??= { stack: componentStack } as Error;
    },
    onUncaughtError() {},
  });
  await flush();
  const inTheFile = (stack?: Error) => framesOf(stack, Infinity).some(([module]) => !module);
  const hasOtherText = served !== container.textContent;
  const cause = hasOtherText ? unsteady.find((each) => framesOf(each)[0]?.[0] === 0) : undefined;
  if (inTheFile(mismatch)) report("hydration-mismatch", true, { stack: cause ?? mismatch });
  root.unmount();
  container.remove();
}

/** `onUnsteady` is called where the code takes a random number or the time. */
function serve(onUnsteady: () => void): string | undefined {
  const { renderToString } = load("react-dom/server.browser");
  const { random } = Math;
  Math.random = () => (onUnsteady(), random());
  dateReader.tell = onUnsteady;
  hooks.hidden = ONLY_IN_A_BROWSER;
  try {
    return renderToString(wholePage());
  } catch (error: any) {
    // The packages are those of the browser, so only what the workspace's own code throws says anything of a server.
    const thrower = framesOf({ stack: /\n +at .*/.exec(error?.stack)?.[0] } as Error);
    const isOwn = error instanceof TypeError && thrower.length && framesOf(error, Infinity).some(([module]) => !module);
    if (isOwn) report("server-render", true, { stack: error });
  } finally {
    Math.random = random;
    dateReader.tell = undefined;
    hooks.hidden = [];
  }
}
