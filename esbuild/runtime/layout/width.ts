// Code that asks for the window's width may do so only once, and would have got another answer on a phone.
import { isCalledFrom } from "../sites";

const { get, set } = Object.getOwnPropertyDescriptor(window, "innerWidth")!;
let isAsked = false;

export const windowWidth = (): number => get!.call(window);
export const asksForWidth = () => isAsked;

export function watchWidth(): void {
  Object.defineProperty(window, "innerWidth", {
    get() {
      isAsked ||= isCalledFrom("module-");
      return windowWidth();
    },
    set,
  });
}
