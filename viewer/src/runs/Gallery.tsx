import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Bot, Braces, Clock, GitFork, ImageOff, LayoutGrid, ListChecks, Scale } from "lucide-react";
import { Link } from "wouter";
import { previewFacts } from "../api/queries";
import { runPath } from "../api/runs";
import type { ListedRun, Run } from "../api/types";
import { count, moment } from "../ui/format";
import { Spinner, StatusBadge } from "../ui/states";
import "./runs.css";
import { Thumbnail } from "./Thumbnail";

export const KINDS = {
  generate: { name: "Component", icon: ImageOff },
  train: { name: "Training", icon: GitFork },
  eval: { name: "Evaluation", icon: ListChecks },
  audit: { name: "Audit", icon: Scale },
  agent: { name: "Agent", icon: Bot },
  program: { name: "DSPy program", icon: Braces },
  batch: { name: "Batch", icon: LayoutGrid },
} satisfies Record<Run["kind"], unknown>;

type Props = { runs: ListedRun[]; waiting?: string[]; stopped?: boolean };

/** `waiting` are tasks that have no run yet. */
export function Gallery({ runs, waiting = [], stopped }: Props) {
  const ids = runs.flatMap((run) => run.preview_id ?? []);
  const { data: facts } = useQuery({
    queryKey: ["previews", ids],
    queryFn: () => previewFacts(ids),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  return (
    <ul className="gallery" aria-label="Gallery">
      {runs.map((run) => (
        <li key={run.id}>
          <Link href={runPath(run.id)} className="card tile">
            <span className="picture">
              <Picture run={run} screenshot={run.preview_id ? facts?.[run.preview_id]?.screenshot : false} />
            </span>
            <span className="clamp">{run.task}</span>
            <span className="row muted small">
              <StatusBadge status={run.status} />
              <span className="clip grow">{run.generations !== null && count(run.generations, "generation")}</span>
              <span className="when">{moment(run.created_at)}</span>
            </span>
          </Link>
        </li>
      ))}
      {waiting.map((task, index) => (
        <li key={index} className="card tile waiting">
          <span className="picture">
            <Clock aria-hidden />
          </span>
          <span className="clamp muted">{task}</span>
          <span>
            <span className="badge">{stopped ? "Not started" : "Waiting"}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}

function Picture({ run, screenshot }: { run: ListedRun; screenshot: boolean | undefined }) {
  if (screenshot === undefined) return null;
  if (screenshot) return <Thumbnail previewId={run.preview_id!} />;
  const { name, icon: Icon } = KINDS[run.kind];
  const running = run.status === "running";
  return (
    <>
      {running ? <Spinner /> : <Icon aria-hidden />}
      {run.kind === "generate" && !running ? "No screenshot" : name}
      {!running && run.message && <span className="clamp outcome-text">{run.message}</span>}
    </>
  );
}
