import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api, byRun } from "../api/client";
import { withOutcomes } from "../api/queries";
import type { ListedRun, Run } from "../api/types";
import { DeleteRun } from "../ui/DeleteRun";
import { count, duration, moment, tokensOf } from "../ui/format";
import { RunControl } from "../ui/RunControl";
import { Loading, Meter, Problem, StatusBadge } from "../ui/states";
import { Gallery } from "./Gallery";

/** A `run-all`, as a gallery that fills in. */
export function Batch({ run }: { run: Run }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["members", run.id, run.status],
    queryFn: async () => {
      const { runs, waiting } = await answer(api.GET("/gepa/runs/{run_id}/members", byRun(run.id)));
      return { runs: await withOutcomes(runs), waiting };
    },
    placeholderData: keepPreviousData,
    refetchInterval: run.status === "running" ? 700 : 2000, // One of its runs may be resumed alone.
  });
  return (
    <div className="page wide stack loose">
      <div className="row wrap">
        <h2 className="headline">A batch of {run.task}</h2>
        <span role="status">
          <StatusBadge status={run.status} />
        </span>
        <span className="muted grow">
          {moment(run.created_at)}
          {run.finished_at && ` · ${duration((run.finished_at - run.created_at) * 1000)}`}
        </span>
        <RunControl run={run} />
        <DeleteRun run={run} />
      </div>
      <Problem error={error} retry={refetch} />
      {run.status === "error" && run.message && <Problem error={new Error(run.message)} />}
      {data && <Summary runs={data.runs} total={data.runs.length + data.waiting.length} />}
      {data ? <Gallery {...data} stopped={run.status !== "running"} /> : !error && <Loading />}
    </div>
  );
}

function Summary({ runs, total }: { runs: ListedRun[]; total: number }) {
  const ended = runs.filter((run) => run.status !== "running");
  const passed = ended.filter((run) => run.status === "passed");
  const failed = ended.filter((run) => run.status === "failed");
  const unverified = ended.filter((run) => run.status === "unverified").length;
  const unjudged = ended.length - passed.length - failed.length - unverified;
  const tokens = runs.reduce((sum, { usage }) => sum + tokensOf(usage), 0);
  const facts = [
    `${passed.filter((run) => run.generations === 1).length} in the first generation`,
    `${failed.length} failed`,
    unverified > 0 && `${unverified} unverified`,
    unjudged > 0 && `${unjudged} stopped short`,
    count(tokens, "token"),
  ];
  return (
    <section className="card pad stack" aria-label="Summary">
      <p>
        <strong>
          {passed.length} of {total} passed
        </strong>
        <span className="muted"> · {facts.filter(Boolean).join(" · ")}</span>
      </p>
      {ended.length < total && (
        <Meter label="Done" done={ended.length} total={total} text={`${ended.length} of ${total}`} />
      )}
    </section>
  );
}
