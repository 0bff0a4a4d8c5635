/** The parts of a reflection, which the Studio and Training share. */
import { Link } from "wouter";
import { runPath } from "../api/runs";
import type { Api } from "../api/types";
import { isFromAnAgent } from "./agents";
import { useTail } from "./hooks";

/** A model's text, with its end kept in view while it arrives. */
export function Stream({ text, live }: { text: string; live: boolean }) {
  return (
    <p className={live ? "stream live" : "stream"} tabIndex={0} {...useTail<HTMLParagraphElement>(live)}>
      {text.trim()}
    </p>
  );
}

export function Thinking({ text, live }: { text: string; live: boolean }) {
  if (!text) return null;
  return (
    <details className="thinking" open={live}>
      <summary>Thinking</summary>
      <Stream text={text} live={live} />
    </details>
  );
}

export function Recalled({ title, failures }: { title: string; failures: Api["Failure"][] }) {
  if (!failures.length) return null;
  return (
    <div className="stack tight">
      <div className="caption">{title}</div>
      <ul className="stack tight">
        {failures.map((failure) => (
          <li key={failure.id} className="recalled">
            {isFromAnAgent(failure) ? (
              <span title={`An agent’s check: ${failure.task}`}>{failure.message}</span>
            ) : (
              <Link href={runPath(failure.run_id)} title={failure.task}>
                {failure.message}
              </Link>
            )}
            {failure.count > 1 && <span className="muted"> ×{failure.count}</span>}
            {failure.lesson && (
              <p className="muted">
                {failure.retired ? "Lesson, no longer offered" : "Lesson"}: {failure.lesson}
              </p>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
