import { useStart } from "../api/runs";
import type { Api, RunLog } from "../api/types";
import { Action } from "../ui/controls";
import { Problem } from "../ui/states";
import { generate, type Draft } from "./draft";
import { fetched, picturePath } from "./Picture";

const MOST_ERRORS = 5;
const FIXING = "\n\nThis code is an attempt at that. Fix its errors:\n";

type Props = { log: RunLog; draft: Draft; best: Api["Judged"] | undefined };

/** The ways on from a run that never passed. */
export function NextSteps({ log: { run, setup }, draft, best }: Props) {
  const errors = best?.diagnostics.filter((each) => each.severity === "error") ?? [];
  const start = useStart(async (request: Partial<Api["GenerateRequest"]>) => {
    const image = setup?.picture ? await fetched(picturePath(run.id)) : undefined;
    return generate(draft, { ...request, image }, run.id);
  });
  const listed = errors.slice(0, MOST_ERRORS).map((error) => `- ${error.message.slice(0, 400)}`);
  const fix = [run.task.split(FIXING)[0], FIXING, listed.join("\n")].join("");
  const { code, language } = setup?.brief ?? {};
  return (
    <section className="card pad stack" aria-label="Next steps">
      <div className="row wrap">
        {best?.code && (
          <Action
            className="primary"
            title="A new run, which is given the best attempt and its errors"
            off={start.isPending}
            onClick={() => start.mutate({ task: fix, code: best.code, language: best.language })}
          >
            Fix the best attempt
          </Action>
        )}
        <Action off={start.isPending} onClick={() => start.mutate({ task: run.task, code, language })}>
          Start afresh
        </Action>
        <button popoverTarget="models">Use a stronger model</button>
      </div>
      <p className="muted">
        {errors.some((error) => error.stage === "accept") && setup?.brief?.accept?.length
          ? "An acceptance step fails. If the step is wrong, correct it above, and this code is checked again at no cost."
          : "Or correct the code yourself: it is checked as you type, at no cost."}
      </p>
      <Problem error={start.error} />
    </section>
  );
}
