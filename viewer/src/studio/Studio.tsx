import { useMemo, useState } from "react";
import type { Api, RunLog } from "../api/types";
import { Composer } from "./Composer";
import { useDraft, type Draft } from "./draft";
import "./studio.css";
import { readTimeline, type Place, type Timeline } from "./timeline";
import { TimelineList } from "./TimelineList";
import { Welcome } from "./Welcome";
import { useEditor, Workbench } from "./Workbench";

export function Studio({ log }: { log: RunLog | undefined }) {
  const [draft, setDraft] = useDraft(log);
  useEditor(); // so that it is there when the first code arrives
  return (
    <div className="studio">
      <Composer draft={draft} onChange={setDraft} />
      {log ? (
        <OpenRun key={log.run.id} log={log} draft={draft} />
      ) : (
        <Welcome onExample={(example) => setDraft({ ...draft, ...example })} />
      )}
    </div>
  );
}

function OpenRun({ log, draft }: { log: RunLog; draft: Draft }) {
  const timeline = useMemo(() => readTimeline(log.events), [log.events]);
  const [picked, setPicked] = useState<{ seq: number; place?: Place }>();
  const pick = ({ seq }: Api["Judged"], place?: Place) => setPicked({ seq, place });
  const shown = timeline.verdicts.find((verdict) => verdict.seq === picked?.seq) ?? followed(timeline);
  return (
    <>
      <TimelineList log={log} origin={draft.origin} timeline={timeline} shown={shown} onPick={pick} />
      <Workbench
        log={log}
        draft={draft}
        timeline={timeline}
        verdict={shown}
        place={picked?.place}
        onPick={pick}
        onFollow={picked && log.run.status === "running" ? () => setPicked(undefined) : undefined}
      />
    </>
  );
}

/** The run's result once it has one, else its latest verdict, and none while a reply is being written. */
function followed({ generations, verdicts, finished }: Timeline) {
  const result = verdicts.findLast((verdict) => verdict.code === finished?.code);
  return result ?? generations.at(-1)?.verdicts.at(-1);
}
