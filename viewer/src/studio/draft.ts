/** What the user has typed into the Studio's form. */
import { answer, api } from "../api/client";
import { startedRun } from "../api/runs";
import type { Api, RunLog } from "../api/types";
import { keep, useKept } from "../ui/kept";

export type Draft = {
  task: string;
  generations?: string;
  seed: string;
  steps: string;
  noTests?: boolean;
  /** The steps of the draft's run, as they were typed. */
  ranSteps?: string;
  /** The user's own words, while an example stands in their place. */
  replaced?: Pick<Draft, "task" | "steps">;
};

const keyOf = (runId = "new") => `draft:${runId}`;

/** Each run has a draft of its own, which begins as what the run was asked. So opening one overwrites nothing. */
export function useDraft(log: RunLog | undefined) {
  const brief = log?.setup?.brief;
  const steps = stepsAsText(brief?.accept ?? []);
  const [draft, setDraft] = useKept<Draft>(keyOf(log?.run.id), {
    task: brief && !brief.code ? brief.task : "", // a request for a change is no task to generate from
    generations: brief?.generations?.toString(),
    seed: brief?.seed_prompt ?? "",
    steps,
    noTests: brief?.write_tests === false,
  });
  return [{ ranSteps: steps, ...draft } as Draft, setDraft] as const;
}

export const hasNewSteps = ({ steps, ranSteps = "" }: Draft) => steps.trim() !== ranSteps.trim();

export const readSteps = async (text: string) =>
  text.trim() ? answer(api.POST("/gepa/steps", { body: { text } })) : undefined;

/** `asIn` is the run whose project the new one works in. */
export async function generate(draft: Draft, more: Partial<Api["GenerateRequest"]>, asIn?: string) {
  const { task, generations, seed, steps, noTests } = draft;
  const body = {
    task,
    generations: generations ? Number(generations) : undefined,
    seed_prompt: seed || null,
    accept: await readSteps(steps),
    write_tests: !noTests,
    ...more,
  };
  const params = { query: { as_in: asIn } };
  const id = await startedRun(api.POST("/gepa/run-experiment", { params, body, parseAs: "stream" }));
  keep(keyOf(id), { ...draft, ranSteps: steps });
  return id;
}

export const fromExample = ({ input, accept }: Api["Task"]) => ({ task: input, steps: stepsAsText(accept) });

/** What the user typed is set aside, and stays so while they try one example after another. */
export function withExample(draft: Draft, example: Api["Task"], examples: Api["Task"][]): Draft {
  const { task, steps } = draft;
  const isExample = examples.map(fromExample).some((each) => each.task === task && each.steps === steps);
  const replaced = isExample || !(task + steps).trim() ? draft.replaced : { task, steps };
  return { ...draft, ...fromExample(example), replaced };
}

export function stepsAsText(steps: Api["Step"][]) {
  return steps.map((step) => `- ${entries(step)}`).join("\n");
}

function entries(fields: object): string {
  const value = (each: unknown) =>
    each && typeof each === "object" && !Array.isArray(each) ? `{${entries(each)}}` : JSON.stringify(each);
  return Object.entries(fields)
    .map(([name, each]) => `${/^\w+$/.test(name) ? name : JSON.stringify(name)}: ${value(each)}`)
    .join(", ");
}
