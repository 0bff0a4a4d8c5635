import type { RunLog } from "../api/types";
import { Connections } from "../ui/Connections";
import { Download, Note, Problem, Retrying } from "../ui/states";
import type { Progress } from "./progress";

/** What holds a run up or has stopped it, and what it wants known. */
export function News({ log: { run, events }, progress: { latest, notices } }: { log: RunLog; progress: Progress }) {
  const stoppedShort = run.status === "interrupted" || run.status === "cancelled";
  return (
    <div className="news stack tight">
      <Connections events={events} />
      {latest?.type === "progress" && <Download progress={latest} />}
      {latest?.type === "retry" && <Retrying retry={latest} />}
      {run.status === "error" && <Problem error={new Error(run.message ?? "The run ended with an error.")} />}
      {stoppedShort && <Note>This was {run.status}. Nothing is lost: it can go on from where it stopped.</Note>}
      {notices.slice(-2).map((notice) => (
        <Note key={notice}>{notice}</Note>
      ))}
    </div>
  );
}
