// CSS does not see a pointer that a script moves. So that what Tailwind's `group-hover:` reveals can be used, the groups
// under the pointer are marked, and the sheet goes by that mark.

export const POINTED = "data-gridweave-pointed";
const GROUP = '.group, [class*="group/"]';
const REVEALING = /group-hover[^\s{]*:(?:visible|block|flex|grid|inline|pointer-events-auto)/;

let isNeeded = false;
let pointed: Element[] = [];

export function withGroupHover(css: string): string {
  isNeeded = REVEALING.test(css);
  return isNeeded ? css.replace(/(\.group(?:\\\/[\w-]+)?\)?):hover/g, `$1[${POINTED}]`) : css;
}

function mark(groups: Element[]): void {
  for (const each of pointed) each.removeAttribute(POINTED);
  for (const each of (pointed = groups)) each.setAttribute(POINTED, "");
}

export function pointAt(element: Element): void {
  if (isNeeded) mark([...document.querySelectorAll(GROUP)].filter((group) => group.contains(element)));
}

/** Runs `look` as if the pointer were over every group at once. */
export function pointingEverywhere<T>(look: () => T): T {
  if (!isNeeded) return look();
  const before = pointed;
  mark([...document.querySelectorAll(GROUP)]);
  const seen = look();
  mark(before);
  return seen;
}
