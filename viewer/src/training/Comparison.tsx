import { GitCompareArrows } from "lucide-react";
import { useState } from "react";
import type { Api } from "../api/types";
import { Pager } from "../ui/controls";
import { count, number, percent, words } from "../ui/format";
import { PromptDiff } from "../ui/PromptDiff";
import { Empty } from "../ui/states";
import { Reply, Score } from "./EvaluationLog";
import type { Progress } from "./progress";
import { Mark, roleOf, ROLES, standingOf } from "./roles";

const PAGE_SIZE = 8;

type Candidate = Api["Candidate"];

/** A candidate against its first parent: their prompts, and their replies to the same tasks. */
export function Comparison({ progress, child }: { progress: Progress; child: Candidate | undefined }) {
  if (!child) {
    return (
      <Empty icon={GitCompareArrows} title="No child yet">
        After a reflection, each new prompt is set beside its parent here. Pick any candidate in the tree to see it.
      </Empty>
    );
  }
  const selection = progress.selections.at(-1);
  const parent = progress.candidates.get(child.parents[0] ?? "");
  if (!parent) {
    return (
      <div className="stack pad">
        <Heading relation="Root" candidate={child} selection={selection} />
        <pre className="stream">{child.text || "The prompt is empty."}</pre>
      </div>
    );
  }
  return (
    <div className="stack pad">
      <div className="pair">
        <Heading relation="Parent" candidate={parent} selection={selection} />
        <Heading relation="Child" candidate={child} selection={selection} />
      </div>
      <PromptDiff before={parent.text} after={child.text} sideBySide context={2} />
      <p>
        <span className="badge">
          <span className="capital">{child.status}</span>
        </span>{" "}
        {child.reason}
      </p>
      {child.signature && (
        <p className="muted">
          Meant to cure <code>{child.signature}</code>
        </p>
      )}
      <SharedTasks key={child.id} rollouts={progress.rollouts} parent={parent.id} child={child.id} />
    </div>
  );
}

type HeadingProps = { relation: string; candidate: Candidate; selection: Api["Selected"] | undefined };

function Heading({ relation, candidate, selection }: HeadingProps) {
  const role = roleOf(candidate, selection);
  const standing = standingOf(candidate.id, selection);
  const facts = [
    ROLES[role].label,
    standing?.score != null && `estimated score ${percent(standing.score)}`,
    standing?.validation != null && `validation ${percent(standing.validation)}`,
    ...Object.entries(standing?.objectives ?? {}).map(([name, value]) => `${words(name)} ${number(value)}`),
    standing && `leads on ${count(standing.tasks_led, "task")}`,
  ];
  return (
    <div>
      <h2 className="row">
        <Mark of={role} /> {relation} {candidate.id}
      </h2>
      <p className="muted small">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}

function SharedTasks({ rollouts, parent, child }: { rollouts: Api["Rollout"][]; parent: string; child: string }) {
  const [page, setPage] = useState(0);
  const latestOf = (id: string) =>
    new Map(rollouts.filter((each) => each.candidate === id).map((each) => [`${each.split} ${each.index}`, each]));
  const parents = latestOf(parent);
  const pairs = [...latestOf(child)].map(([task, own]) => ({ task, own, other: parents.get(task) })).reverse();
  // First the tasks on which they differ, and last those that the parent has not met.
  const interest = ({ own, other }: (typeof pairs)[number]) => (other ? Number(own.score !== other.score) : -1);
  pairs.sort((one, other) => interest(other) - interest(one));
  if (!pairs.length) return null;
  return (
    <>
      <div className="row">
        <h2 className="caption grow">Their replies to the same tasks</h2>
        <Pager page={page} size={PAGE_SIZE} total={pairs.length} onPage={setPage} />
      </div>
      {pairs.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(({ task, own, other }) => (
        <div key={task} className="stack tight shared-task">
          <p className="verbatim">{own.task}</p>
          <div className="pair">
            {other ? <Judged rollout={other} /> : <p className="muted small">{parent} has not met this one.</p>}
            <Judged rollout={own} />
          </div>
        </div>
      ))}
    </>
  );
}

function Judged({ rollout }: { rollout: Api["Rollout"] }) {
  return (
    <div className="judged">
      <div className="grow">
        <Reply rollout={rollout} />
      </div>
      <Score score={rollout.score} />
    </div>
  );
}
