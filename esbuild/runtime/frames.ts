// What a browser does at each frame (observers, animations and their events), done here on the virtual clock.
import { frameCallbacks, now } from "./clock";
import { attempt } from "./problems";
import { announceScrolls, watchScrolling } from "./scrolling";
import { isCalledFrom } from "./sites";
import { replace } from "./stubs";

const FRAME_EVENTS = [
  "scroll",
  "scrollend",
  "resize",
  "animationstart",
  "animationend",
  "animationiteration",
  "animationcancel",
  "transitionend",
  "close",
];
const MOST_SCROLLS = 4;

const observers = new Set<Observer>();
const playing = new Map<Animation, { started: number; length: number }>();
const met = new WeakSet<Animation>();
const mediaQueries = new Map<MediaQueryList, boolean>();
const dialogs = document.getElementsByTagName("dialog");
let openDialogs: HTMLDialogElement[] = [];
let unreported = false;

abstract class Observer {
  /** What was last reported of each target. */
  private targets = new Map<Element, string | null>();

  constructor(private callback: (entries: object[], observer: Observer) => void) {}

  protected abstract measure(target: Element): [state: string, entry: () => object];

  observe(target: Element): void {
    if (!(target instanceof Element)) {
      throw new TypeError(
        `Failed to execute 'observe' on '${this.constructor.name}': parameter 1 is not of type 'Element'.`,
      );
    }
    this.targets.set(target, null);
    observers.add(this);
    unreported = true;
  }

  unobserve(target: Element): void {
    this.targets.delete(target);
  }

  disconnect(): void {
    this.targets.clear();
    observers.delete(this);
  }

  takeRecords(): object[] {
    return [];
  }

  report(): void {
    const entries = [];
    for (const [target, before] of this.targets) {
      const [state, entry] = this.measure(target);
      if (state === before) continue;
      this.targets.set(target, state);
      entries.push({ target, ...entry() });
    }
    if (entries.length) this.callback(entries, this);
  }
}

class ResizeObserver extends Observer {
  protected measure(target: Element): [string, () => object] {
    const box =
      target instanceof HTMLElement
        ? { width: target.offsetWidth, height: target.offsetHeight }
        : target.getBoundingClientRect();
    const entry = () => {
      const style = getComputedStyle(target);
      const [top, right, bottom, left] = ["top", "right", "bottom", "left"].map(
        (side) =>
          parseFloat(style.getPropertyValue(`padding-${side}`)) +
            parseFloat(style.getPropertyValue(`border-${side}-width`)) || 0,
      );
      const contentRect = new DOMRect(
        left,
        top,
        Math.max(0, box.width - left - right),
        Math.max(0, box.height - top - bottom),
      );
      const size = ({ width, height }: typeof box) => [{ inlineSize: width, blockSize: height }];
      return { contentRect, contentBoxSize: size(contentRect), borderBoxSize: size(box) };
    };
    return [`${box.width} ${box.height}`, entry];
  }
}

let scrolls = 0;
let hasScrolled = false;

export const scrollAgain = () => void (scrolls = 0);

/**
 * Everything comes into view, once, as it would for a person who scrolls through the page. A feed that loads more each
 * time has no end, so after each action the person scrolls on only a few times.
 */
class IntersectionObserver extends Observer {
  private reached = new WeakSet<Element>();

  private reach(target: Element): boolean {
    if (!this.reached.has(target) && target.getBoundingClientRect().top > innerHeight) {
      if (scrolls >= MOST_SCROLLS) return false;
      hasScrolled = true;
    }
    return Boolean(this.reached.add(target));
  }

  protected measure(target: Element): [string, () => object] {
    const isIntersecting = target.checkVisibility() && this.reach(target);
    const entry = () => {
      const box = target.getBoundingClientRect();
      const rootBounds = new DOMRect(0, 0, innerWidth, innerHeight);
      return {
        isIntersecting,
        intersectionRatio: +isIntersecting,
        boundingClientRect: box,
        intersectionRect: box,
        rootBounds,
        time: now(),
      };
    };
    return [String(isIntersecting), entry];
  }
}

export function installFrames(): void {
  Object.assign(window, { ResizeObserver, IntersectionObserver });
  const dropReal = (event: Event) => event.isTrusted && event.stopImmediatePropagation();
  for (const type of FRAME_EVENTS) window.addEventListener(type, dropReal, true);

  watchScrolling();

  // A view transition would wait for a picture of the page, which is never drawn.
  replace(document, "startViewTransition", (given?: (() => unknown) | { update?(): unknown }) => {
    const done = Promise.resolve().then(typeof given === "function" ? given : given?.update);
    return { updateCallbackDone: done, ready: done, finished: done, types: new Set(), skipTransition() {} };
  });

  const matchMedia = window.matchMedia.bind(window);
  window.matchMedia = (query) => {
    // Each frame of a chart's own animation costs a render. Told this, it draws the last frame at once.
    if (query === "(prefers-reduced-motion: reduce)" && isCalledFrom("recharts")) return matchMedia("all");
    const list = matchMedia(query);
    list.addEventListener("change", dropReal);
    mediaQueries.set(list, list.matches);
    return list;
  };

  // motion looks for `animate` on Element itself. Not finding it there, it animates by the clock.
  const { animate } = Element.prototype;
  Reflect.deleteProperty(Element.prototype, "animate");
  for (const { prototype } of [HTMLElement, SVGElement]) {
    replace(prototype, "animate", function (this: Element, ...given: Parameters<typeof animate>) {
      const animation = animate.apply(this, given);
      animation.addEventListener("finish", dropReal);
      return animation;
    });
  }
}

export function announceResize(): void {
  window.dispatchEvent(new Event("resize"));
  for (const [list, before] of [...mediaQueries]) {
    const { matches, media } = list;
    mediaQueries.set(list, matches);
    if (matches !== before) list.dispatchEvent(new MediaQueryListEvent("change", { matches, media }));
  }
}

/** Takes new animations off the real clock. All are read before any is changed, as a read after a change restyles. */
export function holdAnimations(): void {
  const fresh = document
    .getAnimations()
    .filter((each) => !met.has(each) && each.playState !== "paused" && each.timeline === document.timeline)
    .map((each) => [each, endOf(each)] as const);
  for (const [animation, length] of fresh) {
    met.add(animation);
    animation.pause();
    animation.currentTime = 0;
    if (length < Infinity) playing.set(animation, { started: now(), length });
  }
}

const endOf = (animation: Animation) => Number(animation.effect?.getComputedTiming().endTime ?? 0);

export const frameWanted = () => frameCallbacks.size > 0 || playing.size > 0 || unreported;

export function runFrame(): void {
  announceScrolls();
  for (const animation of playing.keys()) if (animation.playState !== "paused") playing.delete(animation);
  for (const [animation, { started, length }] of playing) {
    if (now() - started < length) animation.currentTime = now() - started;
    else finish(animation);
  }
  for (const [id, callback] of [...frameCallbacks]) {
    if (frameCallbacks.delete(id)) attempt(() => callback(now()));
  }
  for (const dialog of openDialogs) if (!dialog.open) dialog.dispatchEvent(new Event("close"));
  openDialogs = [...dialogs].filter((dialog) => dialog.open);
  unreported = false;
  for (const observer of [...observers]) attempt(() => observer.report());
  scrolls += +hasScrolled;
  hasScrolled = false;
}

function finish(animation: Animation): void {
  playing.delete(animation);
  animation.finish();
  const { target } = animation.effect as KeyframeEffect;
  if (animation instanceof CSSAnimation) {
    target?.dispatchEvent(
      new AnimationEvent("animationend", { bubbles: true, animationName: animation.animationName }),
    );
  } else if (animation instanceof CSSTransition) {
    target?.dispatchEvent(
      new TransitionEvent("transitionend", { bubbles: true, propertyName: animation.transitionProperty }),
    );
  } else {
    animation.dispatchEvent(new Event("finish"));
  }
}
