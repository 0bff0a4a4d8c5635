import { useMemo } from "react";
import type { RunLog } from "../api/types";
import { Rules } from "../prompt/Rules";
import { DeleteRun } from "../ui/DeleteRun";
import { count, moment, number, usage } from "../ui/format";
import { RunControl } from "../ui/RunControl";
import { Meter, StatusBadge } from "../ui/states";
import { EvaluationLog } from "./EvaluationLog";
import { News } from "./News";
import { readProgress } from "./progress";
import { Promote } from "./Promote";
import { IntervalBar } from "./Result";
import "./training.css";

/** An evaluation or an audit: a run that measures one prompt. */
export function Measurement({ log }: { log: RunLog }) {
  const { run, events } = log;
  const progress = useMemo(() => readProgress(events), [events]);
  const { plan, rollouts, audited } = progress;
  const score = progress.evaluations.at(-1)?.score;
  return (
    <div className="page stack loose">
      <div className="row wrap">
        <h2 className="headline">
          {run.kind === "audit" ? "Audit" : "Evaluation"} of {run.task}
        </h2>
        <span role="status">
          <StatusBadge status={run.status} />
        </span>
        <span className="muted grow">
          {moment(run.created_at)}
          {run.status !== "running" && ` · ${usage(run.usage)}`}
        </span>
        <RunControl run={run} />
        <DeleteRun run={run} />
      </div>
      <News log={log} progress={progress} />
      <p>{run.status === "finished" ? run.message : plan?.message}</p>
      {plan && run.status !== "finished" && (
        <Meter
          label="Rollouts"
          done={rollouts.length}
          total={plan.most_rollouts}
          text={`${number(rollouts.length)} of at most ${number(plan.most_rollouts)}`}
        />
      )}
      {score && (
        <div className="card pad">
          <IntervalBar label="Score" interval={score} tone="front" />
        </div>
      )}
      {audited?.offered && run.status === "finished" && (
        <div className="stack">
          <p>The pruned prompt lacks the {count(audited.pruned.length, "rule")} struck through below.</p>
          <Promote runId={run.id} />
        </div>
      )}
      {audited && (
        <Rules
          rules={audited.rules.map((worth) => ({ rule: worth.rule, tokens: worth.tokens, worth }))}
          pruned={audited.offered ? audited.pruned : []}
        />
      )}
      {run.kind === "audit" && (
        <p className="muted">
          A draw is the prompt with some rules left out at random. Draws 1a and 1b meet the same task with different
          rules, and a rule’s worth is read off many such pairs.
        </p>
      )}
      <div className="card">
        <EvaluationLog rollouts={rollouts} />
      </div>
    </div>
  );
}
