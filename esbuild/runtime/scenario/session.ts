// An app that looks in storage while it starts may be looking for a session.
import { unstored } from "../stubs";
import { MODULE_FILE } from "../workspace";
import { TOKEN } from "./network";
import { run } from "./run";
import { usageOf } from "./usage";

const CALLER = 3;

/** The keys that the app looked for while it started, in each scenario. */
const sought = new WeakMap<object, Set<string>>();

export function installSession(): void {
  unstored.read = (key) => {
    const { observed, scenario, isOnStage, workspace } = run;
    if (!workspace?.isProject || !new Error().stack!.split("\n")[CALLER]?.match(MODULE_FILE)) return null;
    const keys = sought.get(scenario) ?? new Set();
    sought.set(scenario, isOnStage ? keys : keys.add(key));
    observed.readsState ||= isOnStage;
    observed.readsStorage ||= !keys.has(key);
    if (!keys.has(key) && !scenario.hasStorage) return null;
    observed.hasSession = true;
    observed.madeUp ||= scenario.signedIn;
    return scenario.signedIn ? String(usageOf(`stored ${key}`).literals[0] ?? TOKEN) : null;
  };
}
