import { useMemo, useRef, useState } from "react";
import type { Api, RunLog } from "../api/types";
import { useKept } from "../ui/kept";
import { Composer } from "./Composer";
import { useDraft, withExample, type Draft } from "./draft";
import "./studio.css";
import { readTimeline, resultOf, verdictsIn, type Edits, type Place, type Timeline } from "./timeline";
import { TimelineList } from "./TimelineList";
import { Welcome } from "./Welcome";
import { useEditor, Workbench } from "./Workbench";

export function Studio({ log }: { log: RunLog | undefined }) {
  const [draft, setDraft] = useDraft(log);
  const task = useRef<HTMLTextAreaElement>(null);
  function takeExample(example: Api["Task"], examples: Api["Task"][]) {
    setDraft(withExample(draft, example, examples));
    task.current!.focus(); // On a phone the form may be out of sight.
  }
  useEditor(); // so that it is there when the first code arrives
  return (
    <div className="studio">
      <Composer log={log} taskRef={task} draft={draft} onChange={setDraft} />
      {log ? <OpenRun key={log.run.id} log={log} draft={draft} /> : <Welcome onExample={takeExample} />}
    </div>
  );
}

function OpenRun({ log, draft }: { log: RunLog; draft: Draft }) {
  const timeline = useMemo(() => readTimeline(log.events), [log.events]);
  const [edits, setEdits] = useKept<Edits>(`edits:${log.run.id}`, {}, { lasting: true });
  // A run opens on the user's own work, if it has any.
  const [picked, setPicked] = useState<{ seq: number; place?: Place } | undefined>(() => {
    const edited = timeline.verdicts.findLast(({ seq }) => edits[seq] !== undefined);
    return edited && { seq: edited.seq };
  });
  const pick = ({ seq }: Api["Judged"], place?: Place) => setPicked({ seq, place });
  const shown = timeline.verdicts.find((verdict) => verdict.seq === picked?.seq) ?? followed(timeline);
  return (
    <>
      <TimelineList log={log} draft={draft} edits={edits} timeline={timeline} shown={shown} onPick={pick} />
      <Workbench
        log={log}
        draft={draft}
        timeline={timeline}
        verdict={shown}
        edits={edits}
        onEdit={setEdits}
        place={picked?.place}
        onPick={pick}
        onFollow={picked && log.run.status === "running" ? () => setPicked(undefined) : undefined}
      />
    </>
  );
}

/** The run's result once it has one, else its latest verdict, and none while a reply is being written. */
function followed(timeline: Timeline) {
  const latest = timeline.generations.at(-1);
  return resultOf(timeline) ?? (latest && verdictsIn(latest).at(-1));
}
