import { Check, ListChecks, X } from "lucide-react";
import { memo, useState } from "react";
import type { Api } from "../api/types";
import { Pager } from "../ui/controls";
import { percent } from "../ui/format";
import { Empty } from "../ui/states";
import { PURPOSES } from "./Glossary";

const PAGE_SIZE = 20;

export function EvaluationLog({ rollouts }: { rollouts: Api["Rollout"][] }) {
  const [candidate, setCandidate] = useState("");
  const [onlyFailures, setOnlyFailures] = useState(false);
  // Past the first page the list ends at `until`, so that new rollouts do not shift what is being read.
  const [paging, setPaging] = useState<{ page: number; until: number }>();
  const page = paging?.page ?? 0;
  if (!rollouts.length) {
    return (
      <Empty icon={ListChecks} title="No replies yet">
        Each one appears here as it is judged.
      </Empty>
    );
  }

  const matching = rollouts
    .slice(0, paging?.until)
    .filter((each) => (!candidate || each.candidate === candidate) && (!onlyFailures || each.score !== 1))
    .reverse();
  const turn = (next: number) => setPaging(next ? { page: next, until: paging?.until ?? rollouts.length } : undefined);
  return (
    <div>
      <div className="row wrap filters">
        <select
          aria-label="Candidate"
          value={candidate}
          onChange={(event) => {
            setCandidate(event.target.value);
            turn(0);
          }}
        >
          <option value="">All candidates</option>
          {[...new Set(rollouts.map((each) => each.candidate))].map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
        <label className="row grow">
          <input
            type="checkbox"
            checked={onlyFailures}
            onChange={(event) => {
              setOnlyFailures(event.target.checked);
              turn(0);
            }}
          />
          Failures only
        </label>
        <Pager page={page} size={PAGE_SIZE} total={matching.length} onPage={turn} />
      </div>
      <table className="log" aria-label="Evaluation log">
        <thead>
          <tr>
            <th>Task</th>
            <th>Reply</th>
            <th>Correct</th>
            <th>Well formed</th>
          </tr>
        </thead>
        <tbody>
          {matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((rollout) => (
            <Row key={rollout.seq} rollout={rollout} />
          ))}
        </tbody>
      </table>
      {!matching.length && <p className="muted pad">No reply matches. Widen the filters.</p>}
    </div>
  );
}

const Row = memo(function Row({ rollout }: { rollout: Api["Rollout"] }) {
  return (
    <tr>
      <td>
        <p className="verbatim">{rollout.task}</p>
        <p className="muted small">
          {rollout.candidate} · {PURPOSES[rollout.purpose]}
          {rollout.expected !== null && ` · expected ${rollout.expected}`}
        </p>
      </td>
      <td>
        <Reply rollout={rollout} />
      </td>
      <td data-label="Correct">
        <Score score={rollout.score} />
      </td>
      <td data-label="Well formed">
        <Score score={rollout.well_formed === null ? null : Number(rollout.well_formed)} />
      </td>
    </tr>
  );
});

export function Reply({ rollout: { reply, error, score, feedback, faults } }: { rollout: Api["Rollout"] }) {
  if (error) return <p className="muted">No reply, and so no score: {error}</p>;
  // The feedback is written for the reflecting model, and may quote the whole reply again.
  const why = faults.map((fault) => fault.message).join("\n") || feedback;
  return (
    <>
      <pre className="reply" tabIndex={0}>
        {reply || "(empty)"}
      </pre>
      {score !== 1 && <p className="muted small verbatim">{why}</p>}
    </>
  );
}

export function Score({ score }: { score: number | null }) {
  if (score === null) return <span className="muted">–</span>;
  if (score > 0 && score < 1) return <span className="badge warn">{percent(score)}</span>;
  return (
    <span className={score ? "badge good" : "badge bad"}>
      {score ? <Check aria-hidden /> : <X aria-hidden />}
      {score ? "Yes" : "No"}
    </span>
  );
}
