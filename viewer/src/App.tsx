import { useEffect, useState } from "react";
import { Link, useLocation, useRoute, useSearch } from "wouter";
import { useRunLog } from "./api/runs";
import type { Run, RunLog } from "./api/types";
import { Header, VIEWS, type View } from "./Header";
import { Memory } from "./memory/Memory";
import { PromptView } from "./prompt/PromptView";
import { Batch } from "./runs/Batch";
import { Runs } from "./runs/Runs";
import { Studio } from "./studio/Studio";
import { Measurement } from "./training/Measurement";
import { Training } from "./training/Training";
import { useArrival } from "./ui/arrival";
import { Boundary } from "./ui/Boundary";
import { Empty, Loading, Problem } from "./ui/states";

const VIEW_OF_KIND: Record<Run["kind"], View> = {
  generate: "Studio",
  agent: "Studio",
  program: "Studio",
  train: "Training",
  audit: "Prompt",
  eval: "Runs",
  batch: "Runs",
};

export function App() {
  const [path] = useLocation();
  const runId = useRoute("/runs/:id")[1]?.id;
  const { data: log, error, refetch } = useRunLog(runId);
  const view = runId ? log && VIEW_OF_KIND[log.run.kind] : viewAt(path);

  // Going to another view and back returns to the run that was open.
  const [places, setPlaces] = useState<Record<View, string>>(VIEWS);
  if ((view === "Studio" || view === "Training") && places[view] !== path) setPlaces({ ...places, [view]: path });

  const title = [log?.run.task.slice(0, 60), view, "Gridweave"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <>
      <a className="skip" href="#main">
        Skip to content
      </a>
      <Header view={view} places={places} />
      <main id="main" tabIndex={-1} {...useArrival(`${path}?${useSearch()}`)}>
        <h1 className="unseen">{view ?? "Gridweave"}</h1>
        <Problem error={error} retry={refetch} banner />
        <Boundary key={view}>
          {runId && !log && !error ? <Loading what="the run" /> : <Page view={view} log={log} />}
        </Boundary>
      </main>
    </>
  );
}

function viewAt(path: string) {
  const section = `/${path.split("/")[1] ?? ""}`;
  return (Object.keys(VIEWS) as View[]).find((view) => VIEWS[view] === section);
}

function Page({ view, log }: { view: View | undefined; log: RunLog | undefined }) {
  if (log?.run.kind === "batch") return <Batch run={log.run} />;
  if (log?.run.kind === "audit" || log?.run.kind === "eval") return <Measurement log={log} />;
  switch (view) {
    case "Studio":
      return <Studio log={log} />;
    case "Training":
      return <Training log={log} />;
    case "Prompt":
      return <PromptView />;
    case "Memory":
      return <Memory />;
    case "Runs":
      return <Runs />;
    default:
      return (
        <Empty title="Nothing to show at this address">
          Find the work in <Link href="/runs">the list</Link>, or <Link href="/">describe a new component</Link>.
        </Empty>
      );
  }
}
