import type { Run } from "../api/types";
import { count, number, tokensOf, words } from "../ui/format";
import { Meter, StatusBadge } from "../ui/states";
import type { PhaseName, Progress } from "./progress";

const PHASES: PhaseName[] = ["evaluating_population", "reflecting", "evaluating_children", "selecting", "testing"];

/** Where the run stands, and what it has used. */
export function Standing({ run, progress: { phase, plan, rollouts, selections } }: { run: Run; progress: Progress }) {
  const budget = plan?.budget;
  const searched = rollouts.filter((rollout) => rollout.split !== "test").length;
  const spent = selections.at(-1)?.spent;
  const tested = rollouts.filter((rollout) => rollout.split === "test");
  // The run's own total is read when it stops. Until then its events tell.
  const tokens = Math.max(
    tokensOf(run.usage),
    tested.reduce((sum, each) => sum + tokensOf(each.usage), spent?.tokens ?? 0),
  );
  const meter = (label: string, done: number, total: number) => (
    <Meter label={label} done={done} total={total} text={`${number(done)} of ${number(total)}`} />
  );
  return (
    <div className="standing">
      <span role="status" className="row">
        <StatusBadge status={run.status} />
        {phase && <span className="muted">Round {phase.round}</span>}
      </span>
      <ol className="phases" aria-label="Phases">
        {PHASES.map((name) => (
          <li key={name} aria-current={run.status !== "finished" && name === phase?.name ? "step" : undefined}>
            {words(name)}
          </li>
        ))}
      </ol>
      <div className="budget" title={plan?.message}>
        {tokens > 0 && <span className="muted small">{count(tokens, "token")} in all</span>}
        {budget && meter("Budget used", searched, budget.rollouts)}
        {budget?.tokens && meter("Tokens of the search", spent?.tokens ?? 0, budget.tokens)}
        {budget?.minutes && meter("Minutes", spent?.minutes ?? 0, budget.minutes)}
      </div>
    </div>
  );
}
