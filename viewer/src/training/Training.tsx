import { GitFork, Shrink } from "lucide-react";
import { useCallback, useDeferredValue, useId, useMemo, useState } from "react";
import { Link } from "wouter";
import type { RunLog } from "../api/types";
import { IconButton, Tabs } from "../ui/controls";
import { count } from "../ui/format";
import { useModule } from "../ui/hooks";
import { Empty, Loading } from "../ui/states";
import { Comparison } from "./Comparison";
import { Controls } from "./Controls";
import { EvaluationLog } from "./EvaluationLog";
import { Glossary } from "./Glossary";
import { News } from "./News";
import { readProgress, type PhaseName, type Progress } from "./progress";
import { Reflections } from "./Reflections";
import { Result } from "./Result";
import { Legend } from "./roles";
import { Standing } from "./Standing";
import "./training.css";
import { Tree } from "./Tree";

const PANELS = ["Evaluation log", "Reflection", "Parent and child", "Result"] as const;
type Panel = (typeof PANELS)[number];

const PANEL_OF_PHASE: Record<PhaseName, Panel> = {
  evaluating_population: "Evaluation log",
  reflecting: "Reflection",
  evaluating_children: "Parent and child",
  selecting: "Parent and child",
  testing: "Evaluation log",
};

export function Training({ log }: { log: RunLog | undefined }) {
  const progress = useMemo(() => readProgress(log?.events ?? []), [log?.events]);
  return (
    <div className="training">
      <Controls log={log} progress={progress} />
      {log ? (
        <Search key={log.run.id} log={log} progress={progress} />
      ) : (
        <Empty icon={GitFork} title="Evolve a prompt over many tasks">
          Pick an experiment, or bring your own tasks and prompt. Start pauses after each phase, so that you can step
          through the search; Run goes to the end. The final prompt is tested on tasks that the search never saw.
          Earlier trainings are in <Link href="/runs?kind=train">the history</Link>.
        </Empty>
      )}
    </div>
  );
}

function Search({ log, progress }: { log: RunLog; progress: Progress }) {
  const { run } = log;
  const [picked, setPicked] = useState<{ panel: Panel; candidate?: string }>();
  const pickCandidate = useCallback((candidate: string) => setPicked({ panel: "Parent and child", candidate }), []);
  const [whole, setWhole] = useState(false);
  const panelId = useId();
  const { phase, plan, compared, selections } = progress;
  const panel = picked?.panel ?? (compared ? "Result" : PANEL_OF_PHASE[phase?.name ?? "evaluating_population"]);
  const candidates = [...progress.candidates.values()];
  const newestChild = candidates.findLast((each) => each.parents.length);
  const current = picked?.candidate ?? compared?.candidate ?? newestChild?.id;
  // The plots are the slowest part to draw, so they give way to the rest.
  const plots = useModule("plots", () => import("./Plots"));
  const plotted = useDeferredValue(selections, []);

  return (
    <>
      <Standing run={run} progress={progress} />
      <News log={log} progress={progress} />
      <div className="search">
        <section className="pane" aria-label="Evolution tree">
          <div className="bar">
            <h2>Evolution tree</h2>
            <span className="muted small grow clip">
              {count(candidates.length, "candidate")} · scores are estimates on training tasks
            </span>
            <Glossary />
            <IconButton
              label="Fit the whole tree"
              icon={Shrink}
              aria-pressed={whole}
              onClick={() => setWhole(!whole)}
            />
          </div>
          {candidates.length ? (
            <Tree
              candidates={candidates}
              selection={selections.at(-1)}
              current={current}
              whole={whole}
              onPick={pickCandidate}
            />
          ) : (
            <div className="tree" />
          )}
          <Legend />
          <div className="plots">
            {!plan || !selections.length ? (
              <Empty title="The plots begin after the first round">{plan?.message}</Empty>
            ) : plots && plotted.length ? (
              <plots.Plots selections={plotted} costs={plan.lower_is_better} onPick={pickCandidate} />
            ) : (
              <Loading what="the plots" />
            )}
          </div>
        </section>
        <section className="pane" aria-label="Details">
          <div className="bar">
            <Tabs
              label="Details"
              names={compared ? PANELS : PANELS.slice(0, -1)}
              current={panel}
              panelId={panelId}
              onPick={(name) => setPicked({ ...picked, panel: name })}
            />
            {picked && run.status !== "finished" && (
              <button onClick={() => setPicked(undefined)}>Follow the phase</button>
            )}
          </div>
          <div key={panel} id={panelId} role="tabpanel" aria-label={panel} className="scroll" tabIndex={0}>
            {panel === "Evaluation log" && <EvaluationLog rollouts={progress.rollouts} />}
            {panel === "Reflection" && (
              <Reflections
                reflections={progress.reflections}
                running={run.status === "running"}
                onPick={pickCandidate}
              />
            )}
            {panel === "Parent and child" && (
              <Comparison progress={progress} child={progress.candidates.get(current ?? "")} />
            )}
            {panel === "Result" && compared && (
              <Result run={run} compared={compared} searchEnded={progress.searchEnded} />
            )}
          </div>
        </section>
      </div>
    </>
  );
}
