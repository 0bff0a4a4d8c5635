import { useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { answer, api, byRun, queries } from "../api/client";
import { Action, Confirm } from "../ui/controls";
import { count } from "../ui/format";
import { Problem } from "../ui/states";

/** Makes a run's prompt the active one. Where the evidence is in doubt, it asks first. */
export function Promote({ runId }: { runId: string }) {
  const proposal = useQuery({
    queryKey: ["proposal", runId],
    queryFn: () => answer(api.GET("/gepa/runs/{run_id}/proposal", byRun(runId))),
  });
  const promote = useMutation({
    mutationFn: (force: boolean) =>
      answer(api.POST("/gepa/runs/{run_id}/promote", { ...byRun(runId), body: { force } })),
    onSettled: () => queries.invalidateQueries({ queryKey: ["proposal"] }),
  });
  if (!proposal.data) return <Problem error={proposal.error} retry={proposal.refetch} />;

  const { experiment, doubt, active, carried } = proposal.data;
  return (
    <div className="row wrap">
      {doubt && !active ? (
        <Confirm
          question="Promote it all the same?"
          detail={
            <span className="verbatim">
              {doubt}
              {"\n"}It can be rolled back.
            </span>
          }
          verb="Promote anyway"
          act={() => promote.mutateAsync(true)}
        >
          Promote
        </Confirm>
      ) : (
        <Action
          className={active ? "" : "primary"}
          off={active || promote.isPending}
          onClick={() => promote.mutate(false)}
        >
          Promote
        </Action>
      )}
      <span role="status" className="muted">
        {active ? "This is" : "Makes this"} the{" "}
        <Link href={`/prompt/${encodeURIComponent(experiment)}`}>active prompt of {experiment}</Link>.
        {!active &&
          carried.length > 0 &&
          ` It keeps ${count(carried.length, "learned or pinned rule")} of the present one.`}
      </span>
      <Problem error={promote.error} />
    </div>
  );
}
