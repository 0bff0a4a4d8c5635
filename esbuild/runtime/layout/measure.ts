// The layout stage's commands. They leave the page as they found it.
import { forgetNews, withdrawIf } from "./changes";
import { clipped } from "./clipping";
import { unreadable } from "./contrast";
import { controlsIn } from "./controls";
import { covered } from "./covering";
import { discarded } from "./declarations";
import { type Defect, isOwn, originOf } from "./defect";
import { follow, intersects, windowRect } from "./geometry";
import { addSheet, bringIntoView, endHitTests, removeSheet, scrollBack } from "./hits";
import { overlapping } from "./overlap";
import { Scene } from "./scene";
import { sizeless } from "./size";
import { hasThemeSwitch, isDark, setDark } from "./theme";
import { asksForWidth, windowWidth } from "./width";

const MOST_DEFECTS = 12;
const OF_TEXT_S_WIDTH = new Set(["text-overlap", "text-cut-off", "covered", "out-of-reach"]);

// The page has this machine's fonts, which may be a good deal wider than a visitor's.
const narrowText = new CSSStyleSheet();
narrowText.replaceSync("*{letter-spacing:-0.06em!important}");

interface Asked {
  /** `narrowed` is the page at a width that it was not used at, and `dark` in a theme that it was not used in. */
  view: "as-used" | "narrowed" | "dark";
  /** Whether anything has been done to the page since the mount. */
  isUsed: boolean;
  /** The keys of defects that need not be told again. */
  known: string[];
  /** Those of them that are told again if they are now sure. */
  doubted: string[];
  /** What the check has typed, which may be longer than a person would. */
  typed: string[];
}

let found = new Map<string, Defect>();
let hasDarkened = false;

function* geometric(scene: Scene): Iterable<Defect> {
  const controls = controlsIn(scene);
  yield* clipped(scene, controls);
  // Before the rules below, whose hit tests see through `pointer-events`.
  yield* covered(scene, controls);
  yield* overlapping(scene);
}

function* defectsIn(scene: Scene, { view }: Asked, css: string): Iterable<Defect> {
  if (view !== "dark") yield* [...geometric(scene), ...sizeless(scene)];
  if (view !== "narrowed") yield* unreadable(scene);
  if (view === "as-used") yield* discarded(scene, css);
}

/** A script put it there for the width that the window had then. */
const isPlacedByScript = ({ culprit, box }: Defect) =>
  [culprit, box.element].some((each) => each.closest("[style*='left:'], [style*='translate(']"));

function byKey(defects: Iterable<Defect>, { view, isUsed, known, doubted, typed }: Asked): Map<string, Defect> {
  const kept = new Map<string, Defect>();
  for (const defect of defects) {
    if (!isOwn(defect.culprit)) {
      if (!isOwn(defect.box.element)) continue;
      // The app around it is in the way, which may not be so at its real place.
      Object.assign(defect, { culprit: defect.box.element, isSure: false });
    }
    if (view === "narrowed" && isUsed && isPlacedByScript(defect)) continue;
    if (view === "narrowed" && asksForWidth()) defect.isSure = false;
    if (defect.code === "text-overlap" && kept.has(`covered ${originOf(defect.culprit)}`)) continue;
    const key = `${defect.code} ${originOf(defect.culprit)}`;
    if (
      OF_TEXT_S_WIDTH.has(defect.code) &&
      typed.some((text) => `${defect.facts.what}${defect.facts.other}`.includes(text))
    )
      defect.isSure = false;
    const isKnown = known.includes(key) && !(defect.isSure && doubted.includes(key));
    if (!isKnown && !kept.get(key)?.isSure && (kept.has(key) ? defect.isSure : kept.size < MOST_DEFECTS))
      kept.set(key, defect);
  }
  endHitTests();
  return kept;
}

function darken(): void {
  hasDarkened = !isDark();
  if (hasDarkened) setDark(true);
}

export function restoreLayout(): void {
  scrollBack();
  if (hasDarkened) setDark(false);
  hasDarkened = false;
}

export function measureLayout(asked: Asked, css: string) {
  forgetNews();
  if (asked.view === "dark") darken();
  found = byKey(defectsIn(new Scene(), asked, css), asked);
  const byWidth = [...found].filter(([, each]) => each.isSure && OF_TEXT_S_WIDTH.has(each.code));
  if (byWidth.length) {
    addSheet(narrowText);
    const still = byKey(geometric(new Scene()), asked);
    removeSheet(narrowText);
    for (const [key, each] of byWidth) each.isSure = still.has(key);
  }
  const surfaces = [...found.values()].flatMap(({ surface, facts }) =>
    surface ? [[surface, facts, surface.backgroundColor] as const] : [],
  );
  restoreLayout();
  for (const [surface, facts, was] of surfaces) facts.surface = surface.backgroundColor === was ? "fixed" : "themed";
  for (const [key, { provesMeant }] of found) if (provesMeant) withdrawIf(key, provesMeant);
  const defects = [...found].map(([key, { code, facts, isSure, culprit }]) => ({
    key,
    code,
    facts,
    isSure,
    site: originOf(culprit),
  }));
  return { defects, width: windowWidth(), hasThemeSwitch: hasThemeSwitch() };
}

/** Scrolls to the first of some defects of the last measurement, and gives the places of those that are then in view. */
export function pointOutLayout({ keys, view }: { keys: string[] } & Pick<Asked, "view">) {
  if (view === "dark") darken();
  const placeOf = ({ box, part }: Defect) => follow(part ?? box.rect, box.element, box.rect);
  const first = found.get(keys[0])!;
  bringIntoView(first.box, first.part ?? first.box.rect);
  const places = keys.map((key) => [key, placeOf(found.get(key)!)] as const);
  const inView = places.filter(([, place], at) => !at || intersects(place, windowRect()));
  return Object.fromEntries(inView.map(([key, { left, top, right, bottom }]) => [key, [left, top, right, bottom]]));
}
