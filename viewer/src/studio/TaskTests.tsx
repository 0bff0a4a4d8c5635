/** The tests that a model wrote from the task, and what came of them. */
import { Check, CircleHelp, X } from "lucide-react";
import type { Api } from "../api/types";
import { count } from "../ui/format";
import { Note, Retrying } from "../ui/states";
import { stepsAsText } from "./draft";
import { Said } from "./Said";
import type { Timeline } from "./timeline";

const REQUIREMENT_ICONS = { shown: Check, failed: X, "not tested": CircleHelp };
const REQUIREMENT_TONES = { shown: "passed", failed: "failed", "not tested": "unverified" };

export function TaskTests({ timeline, running }: { timeline: Timeline; running: boolean }) {
  const { testWriting, written, drops, generations } = timeline;
  const live = running && !generations.length;
  const dropped = new Set([...drops, ...generations.flatMap((each) => each.drops)].map(({ id }) => id));
  return (
    <>
      {!written && <Said title="Writing tests from the task" call={testWriting} live={live} />}
      {live && testWriting.retry && <Retrying retry={testWriting.retry} />}
      {written && (
        <details>
          <summary>{count(written.tests.length, "test")} from the task</summary>
          <ul className="stack tight" aria-label="Tests">
            {written.tests.map(({ id, name, steps }, index) => (
              <li key={id}>
                <p>
                  <span className="muted mono">{id}</span> {name}{" "}
                  {index < written.kept && <span className="badge">Kept</span>}{" "}
                  {id && dropped.has(id) && <span className="badge warn">Dropped</span>}
                </p>
                <pre className="stream" tabIndex={0}>
                  {stepsAsText(steps)}
                </pre>
              </li>
            ))}
          </ul>
        </details>
      )}
      <Drops drops={drops} />
    </>
  );
}

export const Drops = ({ drops }: { drops: Api["TestDropped"][] }) =>
  drops.map(({ id, name, reason }) => (
    <Note key={id}>
      Test {id}, “{name}”, was dropped: {reason}
    </Note>
  ));

export function Requirements({ requirements }: { requirements: Api["Requirement"][] }) {
  if (!requirements.length) return null;
  return (
    <div className="stack tight">
      <div className="caption">Requirements</div>
      <ul className="scenarios" aria-label="Requirements">
        {requirements.map(({ text, status, note }) => {
          const Icon = REQUIREMENT_ICONS[status];
          return (
            <li key={text} className={REQUIREMENT_TONES[status]}>
              <Icon aria-hidden />
              <p>
                {text}{" "}
                <span className="muted">
                  · {status}
                  {note && ` · ${note}`}
                </span>
              </p>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
