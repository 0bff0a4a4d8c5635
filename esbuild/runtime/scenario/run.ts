// The scenario that is under way, and what has been observed of its inputs.
import type { Scenario, Workspace } from "./types";

export const unobserved = () => ({
  /** The code was handed something that the app might never give it. */
  madeUp: false,
  /** Some of that had no type to go by. */
  guessed: false,
  hasTexts: false,
  hasChildren: false,
  /** A session was made up, or would have been. */
  hasSession: false,
  /** The component looked for a key under which nothing was stored. */
  readsStorage: false,
  /** The component's own, and those of the app around it. */
  requests: 0,
  shellRequests: 0,
  /** The props that are on or off, as they were given. */
  flags: {} as Record<string, boolean>,
  /** The most members that a union had, outside a list. */
  picks: 1,
  /** The forms in which the props would differ. */
  forms: [] as string[],
  /** The same for answers and sessions. */
  answerForms: [] as string[],
  /** It read something that outlives it, which the app may have set before it shows the component. */
  readsState: false,
  /** It was given a placeholder for a variable. */
  readsVariables: false,
  /** That was one of the app's contexts or stores. */
  readsApp: false,
  /** It, or a package in it, read a context that the app provides. */
  usesApp: false,
  /** The file at whose place in the app it was mounted, if that is where it belongs. */
  place: null as string | null,
  /** Its props, in brief. */
  props: "",
  redirected: false,
  /** The app asks for StrictMode. */
  hasStrictMode: false,
});

export const run = {
  workspace: undefined as unknown as Workspace,
  scenario: undefined as unknown as Scenario,
  observed: unobserved(),
  /** False while only the app around the component runs. */
  isOnStage: false,
  /** Told when the code does something that a person would not see. */
  onEffect: () => {},
};

const INHERITED = ["madeUp", "guessed", "hasSession"] as const;
const ofTheApp = new WeakMap<object, string[]>();

/** What was made up for the app around the component counts only once the component reads from the app. */
export function goOnStage(): void {
  ofTheApp.set(
    run.observed,
    INHERITED.filter((name) => run.observed[name]),
  );
  for (const name of INHERITED) run.observed[name] = false;
  run.isOnStage = true;
}

export function noteReadingTheApp(): void {
  if (!run.isOnStage || run.observed.readsApp) return;
  for (const name of [...(ofTheApp.get(run.observed) ?? []), "readsState", "readsApp"])
    Object.assign(run.observed, { [name]: true });
}
