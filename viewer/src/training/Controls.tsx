import { useQuery } from "@tanstack/react-query";
import { FastForward, Play, RotateCcw, CircleStop, StepForward } from "lucide-react";
import { useState } from "react";
import { answer, api, queries } from "../api/client";
import { isResumable, startedRun, steer, useStart, useSteering, type Steering } from "../api/runs";
import type { Api, RunLog } from "../api/types";
import { Action, Field } from "../ui/controls";
import { DeleteRun } from "../ui/DeleteRun";
import { number } from "../ui/format";
import { useKept } from "../ui/kept";
import { Note, Problem } from "../ui/states";
import { OwnExperiment } from "./OwnExperiment";
import type { PhaseName, Progress } from "./progress";
import { budgetOf, Rollouts } from "./Rollouts";

const VERBS: Record<PhaseName, string> = {
  evaluating_population: "evaluate population",
  reflecting: "reflect",
  evaluating_children: "evaluate children",
  selecting: "select",
  testing: "test",
};

/** An experiment, and how a request names it. */
type Choice = { info: Api["ExperimentInfo"]; experiment: Api["Training"]["experiment"] };

export function Controls({ log, progress }: { log: RunLog | undefined; progress: Progress }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["experiments"],
    queryFn: () => answer(api.GET("/gepa/experiments")),
  });
  const builtIn: Choice[] = data?.map((info) => ({ info, experiment: info.name })) ?? [];
  const { data: trained = {} } = useQuery({ queryKey: ["trained"], queryFn: () => answer(api.GET("/gepa/trained")) });
  const earlier: Choice[] = Object.entries(trained).map(([run_id, info]) => ({ info, experiment: { run_id } }));
  const [brought, setBrought] = useKept<Choice | undefined>("own experiment", undefined);
  const runId = log?.run.id;
  const open =
    runId && log.setup?.experiment ? { info: log.setup.experiment, experiment: { run_id: runId } } : undefined;
  // The fields follow the open run until the user changes them.
  const [typed, setTyped] = useState<{ runId?: string; choice?: Choice; rollouts?: string }>({});
  const changed = typed.runId === runId ? typed : {};
  const choice = changed.choice ?? open ?? builtIn[0];
  const listed = [...builtIn, ...earlier, brought ?? [], open ?? [], choice ?? []].flat();
  const label = ({ info }: Choice) =>
    listed.some((other) => other.info.name === info.name && other.info.id !== info.id) ? info.id : info.name;
  const choices = new Map(listed.map((each) => [label(each), each]));
  const choose = (next: Choice | undefined) =>
    setTyped({ ...changed, runId, choice: next === open ? undefined : next });
  const rollouts = changed.rollouts ?? choice?.info.budget.rollouts.toString() ?? "";

  const own = changed.choice ? undefined : log?.run;
  const running = own?.status === "running";
  const unfinished = running || own?.status === "paused";
  const resumable = own && isResumable(own.status);
  // A training's rounds are planned from its budget, so it cannot go on under another.
  const ownBudget = own && open?.info.budget.rollouts.toString();
  const rebudgeted = (running || resumable) && rollouts !== ownBudget;
  const steering = useSteering();
  const start = useStart(async (step: boolean) => {
    const body = { experiment: choice!.experiment, step, budget: budgetOf(rollouts) };
    // The old run is given up only once the new one is accepted.
    const id = await startedRun(api.POST("/gepa/train", { body, parseAs: "stream" }));
    void queries.invalidateQueries({ queryKey: ["trained"] });
    if (unfinished) await steer(own.id, "cancel");
    return id;
  });

  const busy = start.isPending || steering.isPending;
  const cannotGoOn = busy || running || rebudgeted || (own ? !resumable : !choice);
  function begin(step: boolean) {
    steering.reset();
    start.mutate(step);
  }
  function goOn(how: Steering) {
    start.reset();
    if (own) steering.mutate({ id: own.id, how });
    else begin(how === "step");
  }
  const next = !own ? "evaluating_population" : progress.latest?.type === "paused" ? progress.latest.next : undefined;

  return (
    <div className="controls wrap">
      <Field label="Experiment">
        {(id) => (
          <select id={id} value={choice && label(choice)} onChange={(event) => choose(choices.get(event.target.value))}>
            {[...choices.keys()].map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        )}
      </Field>
      <OwnExperiment
        onRead={(experiment, info) => {
          setBrought({ info, experiment });
          choose({ info, experiment });
        }}
      />
      <Rollouts value={rollouts} onChange={(text) => setTyped({ ...changed, runId, rollouts: text })} />
      <div className="row wrap">
        <Action
          className={own ? "" : "primary"}
          title="Begin, and pause after the first phase"
          off={busy || unfinished || !choice}
          onClick={() => begin(true)}
        >
          <Play aria-hidden /> Start
        </Action>
        <Action title="Give this one up, and begin again" off={busy || !own || !choice} onClick={() => begin(true)}>
          <RotateCcw aria-hidden /> Restart
        </Action>
        <Action
          className={resumable ? "step primary" : running ? "step" : ""}
          off={cannotGoOn}
          onClick={() => goOn("step")}
        >
          <StepForward aria-hidden /> Step{next && `: ${VERBS[next]}`}
        </Action>
        <Action title="Go on to the end" off={cannotGoOn} onClick={() => goOn("resume")}>
          <FastForward aria-hidden /> Run
        </Action>
        {unfinished && (
          <Action off={busy} onClick={() => goOn("cancel")}>
            <CircleStop aria-hidden /> Cancel
          </Action>
        )}
      </div>
      {choice && (
        <p className="muted small about">
          {number(choice.info.train)} training, {number(choice.info.val)} validation and {number(choice.info.test)} test
          tasks
        </p>
      )}
      {log && <DeleteRun run={log.run} />}
      {rebudgeted && (
        <Note>
          This training has a budget of {ownBudget} rollouts. Restart begins one with the new budget, or{" "}
          <button className="link" onClick={() => setTyped({})}>
            keep {ownBudget}
          </button>{" "}
          to go on with this one.
        </Note>
      )}
      <Problem error={error} retry={refetch} />
      <Problem error={start.error ?? steering.error} />
    </div>
  );
}
