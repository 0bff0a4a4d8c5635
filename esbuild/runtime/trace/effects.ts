// Finds the effect that returns something other than a function. React's error comes later, and does not name it.
import { run } from "../scenario/run";
import type { Frame } from "../sites";

let culprit: { effect: Function; module: number } | undefined;

export const watchingResult =
  (real: Function, module: number) =>
  (effect: () => unknown, ...rest: unknown[]) =>
    real(
      () => {
        const result = effect();
        if (result !== undefined && typeof result !== "function") culprit = { effect, module };
        return result;
      },
      ...rest,
    );

/** As in a stack trace, whose lines count the head of the module's wrapper. */
export function effectWithResult(): Frame[] {
  if (!culprit) return [];
  const { code } = run.workspace.modules[culprit.module];
  const at = code.indexOf(String(culprit.effect));
  const lines = code.slice(0, at).split("\n");
  return at < 0 ? [] : [[culprit.module, lines.length + 1, lines.at(-1)!.length + 1]];
}
