import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { LayoutGrid } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import { answer, api } from "../api/client";
import { useStatus, withOutcomes } from "../api/queries";
import { runPath, startedRun, useStart } from "../api/runs";
import type { operations } from "../api/schema";
import type { Run } from "../api/types";
import { Action, Confirm, Pager } from "../ui/controls";
import { SearchBox } from "../ui/SearchBox";
import { Empty, Loading, Note, Problem } from "../ui/states";
import { Gallery, KINDS } from "./Gallery";

const PAGE_SIZE = 24;
const STATUSES: Run["status"][] = [
  "running",
  "paused",
  "passed",
  "failed",
  "finished",
  "error",
  "cancelled",
  "interrupted",
];

const listRuns = (query: operations["list_runs"]["parameters"]["query"]) =>
  answer(api.GET("/gepa/runs", { params: { query } }));

export function Runs() {
  const [params, setParams] = useSearchParams();
  const kinds = Object.keys(KINDS) as Run["kind"][];
  const kind = kinds.find((each) => each === params.get("kind"));
  const status = STATUSES.find((each) => each === params.get("status"));
  const page = Math.max((parseInt(params.get("page") ?? "") || 1) - 1, 0);
  const q = params.get("q") ?? "";
  const show = (changes: Record<string, string>) =>
    setParams(Object.entries({ kind: kind ?? "", status: status ?? "", q, ...changes }).filter(([, value]) => value));
  const { data, error, refetch } = useQuery({
    queryKey: ["runs", kind, status, q, page],
    queryFn: async () => {
      const { runs, total } = await listRuns({
        kind,
        status,
        q,
        batches: true,
        limit: PAGE_SIZE,
        offset: page * PAGE_SIZE,
      });
      return { runs: await withOutcomes(runs), total };
    },
    gcTime: 3_600_000, // so that Back finds the list as long as it was
    placeholderData: keepPreviousData,
    refetchInterval: 2000,
  });
  const start = useStart(() => startedRun(api.GET("/gepa/run-all", { parseAs: "stream" })));
  const showcase = useStatus().data?.examples.length;
  const batches = useQuery({
    queryKey: ["live batches"],
    queryFn: () => listRuns({ kind: "batch", status: "running", limit: 1 }),
    refetchInterval: 2000,
    gcTime: 0,
  });
  const liveBatch = batches.data?.runs[0]?.id;
  const pager = (
    <Pager page={page} size={PAGE_SIZE} total={data?.total ?? 0} onPage={(next) => show({ page: String(next + 1) })} />
  );

  return (
    <div className="page wide stack loose">
      <div className="row wrap">
        <h2 className="headline">Run history</h2>
        <select aria-label="Kind" value={kind ?? ""} onChange={({ target }) => show({ kind: target.value })}>
          <option value="">All kinds</option>
          {kinds.map((each) => (
            <option key={each} value={each}>
              {KINDS[each].name}
            </option>
          ))}
        </select>
        <select aria-label="Status" value={status ?? ""} onChange={({ target }) => show({ status: target.value })}>
          <option value="">Any status</option>
          {STATUSES.map((each) => (
            <option key={each} value={each}>
              {each === "passed" ? "passed or unverified" : each}
            </option>
          ))}
        </select>
        <SearchBox placeholder="Words of the task" maxLength={200} />
        <span className="grow" />
        {pager}
        {liveBatch ? (
          <Confirm
            question="Start a second batch?"
            detail="One is under way. A second takes the same tasks through the loop, and costs as much again."
            verb="Yes, start another"
            act={() => start.mutateAsync()}
          >
            <LayoutGrid aria-hidden /> Run all
          </Confirm>
        ) : (
          <Action
            title={`Takes the ${showcase ?? ""} example tasks through the loop in turn`}
            off={start.isPending || batches.isPending}
            onClick={() => start.mutate()}
          >
            <LayoutGrid aria-hidden /> Run all
          </Action>
        )}
      </div>
      <Problem error={start.error} />
      <Problem error={error} retry={refetch} />
      {liveBatch && (
        <Note>
          A batch is under way. <Link href={runPath(liveBatch)}>Watch its gallery</Link>
        </Note>
      )}
      {!data && !error && <Loading />}
      {data?.runs.length === 0 && (
        <Empty
          icon={LayoutGrid}
          title={q ? "No task has these words" : kind || status ? "No run matches" : "Nothing here yet"}
        >
          {kind || status || q || page > 0 ? (
            <Link href="/runs">See everything</Link>
          ) : (
            <Link href="/">Describe a component</Link>
          )}
          , or use Run all to try every example.
        </Empty>
      )}
      {!!data?.runs.length && <Gallery runs={data.runs} />}
      {pager}
    </div>
  );
}
