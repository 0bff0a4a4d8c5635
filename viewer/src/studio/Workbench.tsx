import { Download, FileDiff, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Api, RunLog } from "../api/types";
import { CopyButton, IconButton } from "../ui/controls";
import { useModule } from "../ui/hooks";
import { save } from "../ui/files";
import { Loading, Problem, Spinner } from "../ui/states";
import { hasNewSteps, type Draft } from "./draft";
import { Export } from "./Export";
import { FollowUp } from "./FollowUp";
import { LayoutShot } from "./LayoutShot";
import { useLiveCheck } from "./liveCheck";
import { Preview } from "./Preview";
import { draftCode, versionBefore, type Edits, type Place, type Timeline } from "./timeline";
import { Coverage, Diagnostics, VerdictBadge } from "./VerdictParts";
import "./workbench.css";

export const useEditor = () => useModule("editor", () => import("./Editor"));

type Props = {
  log: RunLog;
  draft: Draft;
  timeline: Timeline;
  /** The version to show. Until there is one, the latest reply is shown as it arrives. */
  verdict: Api["Judged"] | undefined;
  edits: Edits;
  onEdit: (edits: Edits) => void;
  place: Place | undefined;
  onPick: (verdict: Api["Judged"], place?: Place) => void;
  onFollow: (() => void) | undefined;
};

/** The code and its preview. The user's edits are kept for each version apart. */
export function Workbench({
  log: { run, setup },
  draft,
  timeline,
  verdict,
  edits,
  onEdit,
  place,
  onPick,
  onFollow,
}: Props) {
  const editor = useEditor();
  const running = run.status === "running";
  const generation = timeline.generations.at(verdict ? verdict.generation - 1 : -1);
  const edit = verdict && edits[verdict.seq];
  // The run's verdict holds only for its own code and its own steps.
  const changed = edit ?? (hasNewSteps(draft) && !running ? verdict?.code || undefined : undefined);
  const check = useLiveCheck(changed, verdict, draft.steps);
  const code = edit ?? (verdict?.code || draftCode(generation?.writing.text ?? ""));
  const judged = changed === undefined ? verdict : check.current;

  const [comparing, setComparing] = useState(false);
  const earlier = verdict && (versionBefore(verdict, timeline)?.code ?? setup?.brief?.code);
  const before = edit === undefined ? earlier : verdict?.code;

  // While a reply is being written, the last preview stays in view.
  const lastPreview = timeline.verdicts.findLast((each) => each.preview_id)?.preview_id ?? setup?.parent?.preview_id;
  const previewId = (edit !== undefined ? check.previewId : verdict ? verdict.preview_id : lastPreview) ?? undefined;

  function change(text: string) {
    if (!verdict) return;
    onPick(verdict); // so that a run that is still going does not move on from under the user
    onEdit({ ...edits, [verdict.seq]: text === verdict.code ? undefined : text });
  }

  return (
    <div className="workbench">
      <section className="pane code" aria-label="Source">
        <div className="bar">
          <h2>Code</h2>
          <span className="muted small clip">
            {generation && `generation ${generation.number}`}
            {edit !== undefined && ", edited"}
          </span>
          <span role="status" className="row grow">
            {judged && <VerdictBadge verdict={judged} />}
            {changed !== undefined && !judged && !check.error && (
              <span className="badge busy">
                <Spinner /> Checking
              </span>
            )}
          </span>
          {onFollow && <button onClick={onFollow}>Follow</button>}
          {verdict && edit !== undefined && (
            <IconButton label="Discard edits" icon={Undo2} onClick={() => change(verdict.code)} />
          )}
          {before && (
            <IconButton
              label="Show changes"
              icon={FileDiff}
              aria-pressed={comparing}
              onClick={() => setComparing(!comparing)}
            />
          )}
          <CopyButton label="Copy code" text={code} />
          <IconButton
            label="Download code"
            icon={Download}
            disabled={!code}
            onClick={() => download(code, verdict?.language ?? "tsx")}
          />
          <Export previewId={judged?.preview_id} />
        </div>
        {editor ? (
          <editor.Editor
            key={verdict?.seq}
            code={code}
            before={(comparing && before) || undefined}
            diagnostics={judged?.diagnostics}
            place={place}
            onChange={verdict && change}
          />
        ) : (
          <Loading what="the editor" />
        )}
        {changed !== undefined && (
          <section className="live-verdict stack" aria-label="Verdict on your edit" aria-busy={!judged} tabIndex={0}>
            {hasNewSteps(draft) && <p className="caption">With the steps that are now in the form</p>}
            {!!verdict?.tests?.length && <p className="caption">The run’s tests are not part of this check</p>}
            <Problem error={check.error} retry={check.retry} />
            {check.latest && !check.error && (
              <Diagnostics
                diagnostics={check.latest.diagnostics}
                onShow={(each) => verdict && onPick(verdict, { ...each })}
              />
            )}
            {check.latest && !check.error && <Coverage verdict={check.latest} />}
            {check.latest && !check.error && <LayoutShot verdict={check.latest} />}
          </section>
        )}
        {verdict?.code && !running && <FollowUp draft={draft} runId={run.id} code={code} language={verdict.language} />}
      </section>
      <Preview
        id={previewId}
        outdated={verdict ? !!judged && !judged.preview_id : true}
        absence={
          judged?.status === "unverified"
            ? "unverified"
            : verdict
              ? "broken"
              : running
                ? "awaited"
                : code
                  ? "unchecked"
                  : "unwritten"
        }
      />
    </div>
  );
}

function download(code: string, language: string) {
  const name =
    /export default (?:async )?(?:function |class |(?:React\.)?memo\()?(?!\p{Ll})(\p{ID_Start}\p{ID_Continue}*)/u.exec(
      code,
    )?.[1] ?? "Component";
  save(`${name}.${language}`, code);
}
