import { Link } from "wouter";
import { runPath } from "../api/runs";
import type { RunLog } from "../api/types";
import { Connections } from "../ui/Connections";
import { count } from "../ui/format";
import { stepsAsText } from "./draft";
import { picturePath } from "./Picture";

/** What the run itself was given, whatever the form says by now. */
export function Asked({ log: { run, setup, events } }: { log: RunLog }) {
  const steps = setup?.brief?.accept ?? [];
  return (
    <>
      <p className="verbatim">
        <span className="caption">Asked: </span>
        {run.task} {setup?.parent && <Link href={runPath(setup.parent.run_id)}>Back to the version before</Link>}
        {run.batch_id && <Link href={runPath(run.batch_id)}>See its batch</Link>}
      </p>
      {steps.length > 0 && (
        <details>
          <summary>This run’s {count(steps.length, "step")}</summary>
          <pre className="stream" tabIndex={0}>
            {stepsAsText(steps)}
          </pre>
        </details>
      )}
      {setup?.picture && (
        <a className="sketch" href={picturePath(run.id)} target="_blank">
          <img src={picturePath(run.id)} alt="What the model was shown" />
        </a>
      )}
      {setup?.project && <p className="muted small">Checked in the project {setup.project}</p>}
      <Connections events={events} />
    </>
  );
}
