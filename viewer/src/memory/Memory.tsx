import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Brain, Lightbulb, SearchX } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import { answer, api, queries } from "../api/client";
import { runPath } from "../api/runs";
import type { Api } from "../api/types";
import { isFromAnAgent } from "../ui/agents";
import { Confirm } from "../ui/controls";
import { count, number, signature } from "../ui/format";
import { useKept } from "../ui/kept";
import { SearchBox } from "../ui/SearchBox";
import { Empty, Loading, Problem, Spinner } from "../ui/states";
import "./memory.css";

const PAGE_SIZE = 50;
const MOST = 1000;

export function Memory() {
  const q = useSearchParams()[0].get("q")?.trim();
  const [limit, setLimit] = useKept("failures shown", PAGE_SIZE);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["memory", q, limit],
    queryFn: ({ signal }) => answer(api.GET("/gepa/memory", { params: { query: { q, limit } }, signal })),
    placeholderData: keepPreviousData,
  });
  const failures = data?.failures;

  return (
    <div className="page stack">
      <div>
        <h2 className="headline">Failure memory</h2>
        <p className="muted">Mistakes grouped by signature. What fixed one is offered to similar work as a lesson.</p>
      </div>
      <div className="row" role="search">
        <SearchBox className="grow" placeholder="Search by meaning, or by a name from an error" />
        <span role="status" className="muted found">
          {isPlaceholderData ? <Spinner /> : failures && `${number(failures.length)} shown`}
        </span>
      </div>
      <Problem error={error} retry={refetch} />
      {!failures && !error && <Loading what="the memory" />}
      {failures?.length === 0 &&
        !isPlaceholderData &&
        (q ? (
          <Empty icon={SearchX} title="Nothing like that has failed">
            Try other words, or clear the search to see everything.
          </Empty>
        ) : (
          <Empty icon={Brain} title="No failures yet">
            Each one is remembered here, with what fixed it. <Link href="/">Describe a component</Link> to begin.
          </Empty>
        ))}
      {!!data?.failures.length && (
        <ul className="card failures" aria-label="Failures">
          {data.failures.map((failure) => (
            <Group key={failure.id} failure={failure} pruned={data.pruned_runs.includes(failure.run_id)} />
          ))}
        </ul>
      )}
      {failures?.length === limit && limit < MOST && (
        <button onClick={() => setLimit(limit + PAGE_SIZE)}>Show more</button>
      )}
    </div>
  );
}

function Group({ failure, pruned }: { failure: Api["Failure"]; pruned: boolean }) {
  async function forget() {
    await answer(api.DELETE("/gepa/memory/{failure_id}", { params: { path: { failure_id: failure.id } } }));
    await queries.cancelQueries({ queryKey: ["memory"] }); // a search under way would bring it back
    await queries.invalidateQueries({ queryKey: ["memory"] });
  }
  return (
    <li>
      <span className="badge figures" title={count(failure.count, "time")}>
        {number(failure.count)}×
      </span>
      <div className="stack tight grow">
        <h3 className="mono">{signature(failure)}</h3>
        <p className="verbatim">{failure.message}</p>
        {failure.lesson && (
          <p className={failure.retired ? "lesson retired" : "lesson"}>
            <Lightbulb role="img" aria-hidden={false} aria-label="Lesson" />
            {failure.lesson}
            {failure.retired && <span className="badge">No longer offered</span>}
          </p>
        )}
        <p className="muted small clip">
          Met in{" "}
          {isFromAnAgent(failure) ? (
            `an agent’s check: ${failure.task}`
          ) : pruned ? (
            `a deleted run: ${failure.task}`
          ) : (
            <Link href={runPath(failure.run_id)}>{failure.task}</Link>
          )}
        </p>
      </div>
      <Confirm
        className="quiet"
        question="Forget this failure?"
        detail="This group is deleted, with the lesson shown. Failures with another lesson stay. This cannot be undone."
        verb="Yes, forget"
        act={forget}
      >
        Forget
      </Confirm>
    </li>
  );
}
