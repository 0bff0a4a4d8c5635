// Runs axe-core on the page as it stands.
import { load } from "./modules";
import { nextTask } from "./settle";
import { siteOf } from "./sites";

// Contrast is by far axe's slowest rule.
const MOST_ELEMENTS_FOR_CONTRAST = 5000;

/** axe pauses between rules with `setTimeout`, which on the virtual clock would never fire. */
const pause = (callback: () => void, delay = 0) => void (delay || nextTask().then(callback));

// A field with transparent text, as one for a one-time code has, is drawn by other elements.
const isDrawnByOthers = (element?: Element) =>
  element instanceof HTMLInputElement && getComputedStyle(element).color === "rgba(0, 0, 0, 0)";

const isInvisibleText = (node: any) =>
  !isDrawnByOthers(node.element) && node.any.some((check: any) => check.data?.messageKey === "equalRatio");

export async function audit({ skip }: { skip: string[] }) {
  const { axe, pauseWith } = load("axe-core");
  pauseWith(pause);
  if (document.getElementsByTagName("*").length > MOST_ELEMENTS_FOR_CONTRAST) skip.push("color-contrast");
  const { violations, incomplete } = await axe.run(document.body, {
    rules: Object.fromEntries(skip.map((id) => [id, { enabled: false }])),
    resultTypes: ["violations", "incomplete"],
    elementRef: true,
    selectors: false,
    iframes: false,
    preload: false,
  });
  // axe leaves text in its background's own colour undecided, though nobody can read it.
  const invisible = incomplete
    .map((result: any) => ({ ...result, nodes: result.nodes.filter(isInvisibleText) }))
    .filter(({ nodes }: any) => nodes.length);
  return [...invisible, ...violations].map(({ id, help, nodes }: any) => ({
    rule: id,
    help,
    count: nodes.length,
    site: nodes[0].element ? siteOf(nodes[0].element) : null,
    remedies: [nodes[0].any, nodes[0].all, nodes[0].none].flat().map((each: any) => each.message.toWellFormed()),
  }));
}
