// What the workspace's code does with a name, the file under check first.
import { run } from "./run";
import type { Use } from "./types";

const merged = new Map<string, Use>();
let members: string[] | undefined;

export function usageOf(name: string): Use {
  let use = merged.get(name);
  if (!use) {
    const all = run.workspace.modules.flatMap(({ usage }) => (Object.hasOwn(usage, name) ? [usage[name]] : []));
    const union = <T>(lists: T[][]) => [...new Set(lists.flat())];
    const isOnlyShown = all
      .find((each) => each.kinds.length)
      ?.kinds.every((each) => ["shown", "tested", "optional"].includes(each));
    use = {
      kinds: union(all.map((each) => each.kinds)).filter(
        (each) => !isOnlyShown || !["object", "array", "function"].includes(each),
      ),
      literals: all.find((each) => each.literals.length)?.literals ?? [],
      members: union(all.map((each) => each.members)),
      item: all.find((each) => each.item)?.item,
      isMember: all.some((each) => each.isMember),
    };
    merged.set(name, use);
  }
  return use;
}

/** The names that the code reads from any object. */
export const allMembers = () =>
  (members ??= [
    ...new Set(run.workspace.modules.flatMap(({ usage }) => Object.keys(usage).filter((name) => usage[name].isMember))),
  ]);

/** Whether the file under check has a condition on the name. */
export const isTested = (name: string) =>
  ["tested", "stops", "needed"].some((each) => run.workspace.modules[0].usage[name]?.kinds?.includes(each));

/** The value with which the code goes on, if it tests the name and otherwise returns or throws. */
export function goesOnWith(name: string): boolean | undefined {
  const { kinds } = usageOf(name);
  return kinds.includes("stops") ? false : kinds.includes("needed") || undefined;
}
