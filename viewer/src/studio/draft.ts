/** What the user has typed into the Studio's form. */
import { answer, api } from "../api/client";
import { startedRun } from "../api/runs";
import type { Api, RunLog } from "../api/types";
import { keep, useKept } from "../ui/hooks";

export type Draft = { task: string; generations?: string; seed: string; steps: string; origin?: Origin };
/** The code that a follow-up asked to change. */
export type Origin = { runId: string; previewId: string | undefined };

const keyOf = (runId = "new") => `draft:${runId}`;

/** Each run has a draft of its own, which begins as what the run was asked. So opening one overwrites nothing. */
export function useDraft(log: RunLog | undefined) {
  const brief = log?.setup?.brief;
  return useKept<Draft>(keyOf(log?.run.id), {
    task: brief && !brief.code ? brief.task : "", // a request for a change is no task to generate from
    generations: brief?.generations?.toString(),
    seed: brief?.seed_prompt ?? "",
    steps: stepsAsText(brief?.accept ?? []),
  });
}

export async function generate(draft: Draft, more: Partial<Api["GenerateRequest"]>, origin?: Origin) {
  const { task, generations, seed, steps } = draft;
  const accept = steps.trim() ? await answer(api.POST("/gepa/steps", { body: { text: steps } })) : undefined;
  const body = {
    task,
    generations: generations ? Number(generations) : undefined,
    seed_prompt: seed || null,
    accept,
    ...more,
  };
  const params = { query: { as_in: origin?.runId } };
  const id = await startedRun(api.POST("/gepa/run-experiment", { params, body, parseAs: "stream" }));
  keep(keyOf(id), { ...draft, origin });
  return id;
}

export const fromExample = ({ input, accept }: Api["Task"]) => ({ task: input, steps: stepsAsText(accept) });

function stepsAsText(steps: Api["Step"][]) {
  return steps.map((step) => `- ${entries(step)}`).join("\n");
}

function entries(fields: object): string {
  const value = (each: string | object) => (typeof each === "string" ? JSON.stringify(each) : `{${entries(each)}}`);
  return Object.entries(fields)
    .map(([name, each]) => `${name}: ${value(each)}`)
    .join(", ");
}
