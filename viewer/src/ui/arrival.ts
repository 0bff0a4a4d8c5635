import { useLayoutEffect, useRef } from "react";

const scrollTops = new Map<string, number>();
let returnedTo: string | undefined;
// The capturing listener comes before the router's.
addEventListener("popstate", () => (returnedTo = location.href), true);

/** Props for the page's scrolling box. A new address opens at the top, and Back returns to where the reader was. */
export function useArrival(address: string) {
  const ref = useRef<HTMLElement>(null);
  const left = useRef(address);
  useLayoutEffect(() => {
    if (left.current === address) return;
    left.current = address;
    ref.current!.scrollTo({ top: returnedTo === location.href ? (scrollTops.get(address) ?? 0) : 0 });
    returnedTo = undefined;
    // The control that led here may be gone.
    if (document.activeElement === document.body) ref.current!.focus({ preventScroll: true });
  }, [address]);
  const note = () => void scrollTops.set(address, ref.current!.scrollTop);
  // A click can come before the frame that reports the last scroll.
  return { ref, onScroll: note, onClickCapture: note };
}
