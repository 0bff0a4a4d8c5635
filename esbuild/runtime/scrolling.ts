// Scroll events, which a browser sends in a real frame. Here they come at once for the check's own scrolling, and in
// the next frame of the virtual clock for the code's.

const announced = new WeakMap<Element, string>();
let isStale = false;

export const mayHaveScrolled = () => void (isStale = true);

export function watchScrolling(): void {
  for (const name of ["scrollTop", "scrollLeft"]) {
    const { get, set } = Object.getOwnPropertyDescriptor(Element.prototype, name)!;
    Object.defineProperty(Element.prototype, name, {
      get,
      set(value) {
        set!.call(this, value);
        mayHaveScrolled();
      },
    });
  }
}

/** Sends the event if the box has moved since the last. */
export function announceScroll(box: Element): void {
  const place = `${box.scrollLeft} ${box.scrollTop}`;
  if (place === (announced.get(box) ?? "0 0")) return;
  announced.set(box, place);
  const isPage = box === document.scrollingElement;
  (isPage ? document : box).dispatchEvent(new Event("scroll", { bubbles: isPage }));
}

export function announceScrolls(): void {
  if (!isStale) return;
  isStale = false;
  document.querySelectorAll("*").forEach(announceScroll);
}
