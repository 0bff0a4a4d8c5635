import type { Api, Run } from "../api/types";
import { CopyButton } from "../ui/controls";
import { count, gain, percent, usage } from "../ui/format";
import { PromptDiff } from "../ui/PromptDiff";
import { Promote } from "./Promote";

export function IntervalBar({
  label,
  interval: { score, low, high },
  tone,
}: {
  label: string;
  interval: Api["Interval"];
  tone: string;
}) {
  return (
    <div className={`interval ${tone}`}>
      <span>{label}</span>
      <span className="track" aria-hidden>
        <span className="range" style={{ left: `${low * 100}%`, right: `${(1 - high) * 100}%` }} />
        <span className="point" style={{ left: `${score * 100}%` }} />
      </span>
      <span className="figures">
        <strong>{percent(score)}</strong>{" "}
        <span className="muted">
          {percent(low)} to {percent(high)}
        </span>
      </span>
    </div>
  );
}

type Props = { run: Run; compared: Api["Compared"]; searchEnded: Api["SearchEnded"] | undefined };

export function Result({ run, compared, searchEnded }: Props) {
  const { difference, improved } = compared;
  return (
    <div className="stack loose pad">
      <div className="stack tight">
        <h2 className="headline">{improved ? "The prompt improved" : "No gain was shown"}</h2>
        <p>{compared.message}</p>
      </div>
      <div className="card pad stack">
        <div className="caption">
          Tested on {count(difference.tasks, "task")} that the search never saw, with 95% intervals
        </div>
        <IntervalBar label="Root (c0)" interval={compared.root} tone="seed" />
        <IntervalBar label={`Final (${compared.candidate})`} interval={compared.final} tone={improved ? "front" : ""} />
        <p className="muted">
          Difference: {gain(difference.gain)}. Better on {difference.better}, worse on {difference.worse}.
        </p>
      </div>
      {run.status === "finished" && <Promote runId={run.id} />}
      <div className="stack tight">
        <div className="pair caption">
          <span className="row">Root prompt</span>
          <span className="row">
            Final prompt <CopyButton label="Copy the final prompt" text={compared.text} />
          </span>
        </div>
        <PromptDiff before={compared.root_text} after={compared.text} sideBySide context={2} />
      </div>
      <p className="muted small">
        {searchEnded?.message} In all: {usage(run.usage)}.
      </p>
    </div>
  );
}
