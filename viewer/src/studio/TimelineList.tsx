import { CircleCheck, RotateCw, Wrench } from "lucide-react";
import { Fragment } from "react";
import type { Api, RunLog } from "../api/types";
import { DeleteRun } from "../ui/DeleteRun";
import { duration, usage } from "../ui/format";
import { useTail } from "../ui/hooks";
import { PromptDiff } from "../ui/PromptDiff";
import { Recalled, Stream, Thinking } from "../ui/Reflection";
import { RunControl } from "../ui/RunControl";
import { Download, Note, Retrying, Spinner, StatusBadge } from "../ui/states";
import { Asked } from "./Asked";
import { hasNewSteps, type Draft } from "./draft";
import { LayoutShot } from "./LayoutShot";
import { NextSteps } from "./NextSteps";
import { Said } from "./Said";
import { Drops, Requirements, TaskTests } from "./TaskTests";
import { cured, resultOf, type Check, type Edits, type Generation, type Place, type Timeline } from "./timeline";
import { Coverage, Diagnostics, VerdictBadge } from "./VerdictParts";

const OTHER_STEPS = "That was with this run’s own steps. The form now has others, and their verdict is under the code.";

type Judged = Api["Judged"];
type Picking = { shown: Judged | undefined; edits: Edits; onPick: (verdict: Judged, place?: Place) => void };

type Props = { log: RunLog; draft: Draft; timeline: Timeline } & Picking;

export function TimelineList({ log, draft, timeline, ...picking }: Props) {
  const { run } = log;
  const running = run.status === "running";
  const result = resultOf(timeline);
  const message = result && hasNewSteps(draft) ? OTHER_STEPS : !running && run.message;
  return (
    <section className="timeline" aria-label="Timeline">
      <div className="outcome">
        <div className="row wrap">
          <span role="status">
            <StatusBadge
              status={run.status === "passed" && result?.status === "unverified" ? "unverified" : run.status}
            />
          </span>
          <span className="muted small grow">{!running && usage(run.usage)}</span>
          <RunControl run={run} />
          <DeleteRun run={run} />
        </div>
        {message && <p className={run.status === "error" ? "note bad verbatim" : "verbatim"}>{message}</p>}
        {running && timeline.download && <Download progress={timeline.download} />}
      </div>
      <div className="scroll stack" tabIndex={0} {...useTail<HTMLDivElement>(running, true)}>
        <Asked log={log} />
        <Recalled title="Lessons from similar work, added to the prompt" failures={timeline.lessons} />
        <TaskTests timeline={timeline} running={running} />
        <Notices messages={timeline.notices} />
        <ol>
          {timeline.generations.map((generation) => (
            <GenerationItem
              key={generation.number}
              generation={generation}
              verdicts={timeline.verdicts}
              live={running && generation.number === timeline.generations.length}
              {...picking}
            />
          ))}
        </ol>
        <Requirements requirements={timeline.finished?.requirements ?? []} />
        <AgentSteps steps={timeline.agentSteps} />
        {run.status === "failed" && <NextSteps log={log} draft={draft} best={result} />}
      </div>
    </section>
  );
}

const Notices = ({ messages }: { messages: string[] }) =>
  messages.map((text, index) => <Note key={index}>{text}</Note>);

type ItemProps = { generation: Generation; verdicts: Judged[]; live: boolean } & Picking;

function GenerationItem({ generation, verdicts, live, shown, edits, onPick }: ItemProps) {
  const { number, startedAt, writing, reflection, review, change } = generation;
  const [own, ...again] = generation.checks;
  const written = own?.written;
  const last = own?.fixed ?? written;
  const retry = live && (writing.retry ?? reflection.retry ?? review.retry);

  const mark = ({ seq }: Judged) => edits[seq] !== undefined && <span className="badge busy">Edited</span>;
  // An error that went with a dropped test was not cured.
  const details = (verdict: Judged, isAgain = false) => (
    <>
      <Coverage verdict={verdict} />
      {!isAgain && <Cured errors={cured(verdict, verdicts)} />}
      <Diagnostics diagnostics={verdict.diagnostics} onShow={(diagnostic) => onPick(verdict, { ...diagnostic })} />
      <LayoutShot verdict={verdict} />
    </>
  );
  const version = (verdict: Judged, Icon: typeof Wrench, title: string) => (
    <button className="version" aria-pressed={shown === verdict} onClick={() => onPick(verdict)}>
      <Icon aria-hidden />
      <span className="grow">{title}</span>
      {mark(verdict)}
      <VerdictBadge verdict={verdict} />
    </button>
  );
  const repair = ({ fixed, fixes }: Check) =>
    fixed && (
      <>
        {version(fixed, Wrench, "Fixed without the model")}
        <ul className="muted">
          {fixes?.map((fix, index) => (
            <li key={index}>{fix}</li>
          ))}
        </ul>
        {details(fixed)}
      </>
    );

  return (
    <li className={`generation stack ${last?.status ?? ""}`}>
      <h2>
        <button
          className="version"
          aria-pressed={shown === written}
          disabled={!written}
          onClick={() => written && onPick(written)}
        >
          Generation {number}
          <span className="muted small grow">
            {writing.endedAt && `written in ${duration((writing.endedAt - startedAt) * 1000)}`}
          </span>
          {written && mark(written)}
          {written ? (
            <VerdictBadge verdict={written} />
          ) : (
            <Doing live={live} what={writing.endedAt ? "Checking" : "Writing"} />
          )}
        </button>
      </h2>
      <Thinking text={writing.thinking} live={live && !writing.endedAt} />
      {written && details(written)}
      {own && repair(own)}
      <Recalled title="Similar failures recalled" failures={generation.recalled} />
      <Said title="Reflection" call={reflection} live={live} />
      <Drops drops={generation.drops} />
      {change && (
        <div className="stack tight">
          <div className="caption">Change to the prompt</div>
          <PromptDiff {...change} context={0} />
        </div>
      )}
      {again.map((check) => (
        <Fragment key={check.written.seq}>
          {version(check.written, RotateCw, `Generation ${check.written.generation}, checked again`)}
          {details(check.written, true)}
          {repair(check)}
        </Fragment>
      ))}
      <Said title="Review" call={review} live={live} />
      {retry && <Retrying retry={retry} />}
      <Notices messages={generation.notices} />
    </li>
  );
}

function Doing({ live, what }: { live: boolean; what: string }) {
  if (!live) return <span className="badge">Unfinished</span>;
  return (
    <span className="badge busy">
      <Spinner /> {what}
    </span>
  );
}

function Cured({ errors }: { errors: Api["Diagnostic"][] }) {
  if (!errors.length) return null;
  return (
    <ul className="findings" aria-label="Mistakes that stopped here">
      {errors.map((error, index) => (
        <li key={index} className="cured">
          <CircleCheck aria-hidden />
          <p className="clamp">
            <strong>Gone:</strong> {error.message}
          </p>
        </li>
      ))}
    </ul>
  );
}

function AgentSteps({ steps }: { steps: Api["AgentStep"][] }) {
  return steps.map(({ seq, tool, thought, args, result }, index) => (
    <details key={seq}>
      <summary>
        Agent step {index + 1}: <code>{tool}</code>
      </summary>
      <Stream text={[thought, JSON.stringify(args, null, 2), result].join("\n\n")} live={false} />
    </details>
  ));
}
