// What the code was seen to do, by which exploring is steered.
import { focusedControl, idOf, scrollsInReact } from "../controls";
import { skipTransitions } from "./transitions";
import { hearModules, takeValues } from "./values";
import { takeWishes, watchInputs } from "./wishes";

export { forgetListeners } from "./values";
export { noteTyped } from "./wishes";

export function installTrace(): void {
  hearModules();
  watchInputs();
  skipTransitions();
}

/** Since the last call. */
export function takeTrace() {
  const [values, { wishes, keys }] = [takeValues(), takeWishes()];
  if (scrollsInReact()) values.listeners.push("scroll");
  return {
    ...values,
    keys,
    wishes: wishes.map(([field, ...wish]) => [idOf(field), ...wish]),
    focused: focusedControl(),
  };
}
