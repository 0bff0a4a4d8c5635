import { Undo2 } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { runPath } from "../api/runs";
import type { Api } from "../api/types";
import { Confirm } from "../ui/controls";
import { moment } from "../ui/format";
import { PromptDiff } from "../ui/PromptDiff";

type Props = {
  history: Api["PastVersion"][];
  rollBack: () => Promise<unknown>;
  restore: (version: number) => Promise<unknown>;
};

export function History({ history, rollBack, restore }: Props) {
  const active = history.at(-1)!;
  const [picked, setPicked] = useState(active.version);
  const [against, setAgainst] = useState<number>();
  const version = history[picked]!;
  const base = history[against ?? picked - 1];
  return (
    <section className="stack" aria-label="History">
      <div className="row">
        <h2 className="grow">History</h2>
        {active.previous !== null && (
          <Confirm
            question={`Roll back to version ${active.previous}?`}
            detail={`Version ${active.version} stays in the history.`}
            verb="Yes, roll back"
            act={rollBack}
          >
            <Undo2 aria-hidden /> Roll back
          </Confirm>
        )}
      </div>
      <div className="history card">
        <ol>
          {history.toReversed().map((each) => (
            <li key={each.version}>
              <button
                aria-pressed={each === version}
                onClick={() => {
                  setPicked(each.version);
                  setAgainst(undefined);
                }}
              >
                <span className="row">
                  <strong>Version {each.version}</strong>
                  {each === active && <span className="badge good">Active</span>}
                </span>
                <span className="muted small clip">{each.note}</span>
              </button>
            </li>
          ))}
        </ol>
        <div className="stack pad">
          <p>
            {version.note} {version.run_id && <Link href={runPath(version.run_id)}>See the evidence</Link>}
          </p>
          {history.length > 1 ? (
            <div className="row wrap muted">
              <span className="grow">{moment(version.created_at)}</span>
              {version !== active && (
                <Confirm
                  question={`Make version ${version.version} the active prompt?`}
                  detail={`Version ${active.version} stays in the history.`}
                  verb="Yes, restore"
                  act={() => restore(version.version)}
                >
                  Restore
                </Confirm>
              )}
              <select
                aria-label="Compare with"
                value={(base ?? version).version}
                onChange={(event) => setAgainst(Number(event.target.value))}
              >
                {history.map((each) => (
                  <option key={each.version} value={each.version}>
                    Against version {each.version}
                  </option>
                ))}
              </select>
            </div>
          ) : (
            <p className="muted">
              Nothing has changed it yet. <Link href="/training">Train it</Link> and promote the result, or add a rule
              of your own.
            </p>
          )}
          {history.length > 1 && (
            <PromptDiff key={picked} before={(base ?? version).text} after={version.text} context={2} />
          )}
        </div>
      </div>
    </section>
  );
}
