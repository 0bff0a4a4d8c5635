import { Check, CircleHelp, CircleX, Minus, TriangleAlert, X } from "lucide-react";
import { useState } from "react";
import type { Api } from "../api/types";
import { count, duration } from "../ui/format";
import { Note } from "../ui/states";
import "./verdict.css";

const STAGE_ICONS = { passed: Check, failed: X, skipped: Minus };
const SCENARIO_ICONS = { passed: Check, failed: X, unverified: CircleHelp };
const SOURCES: Record<Api["ScenarioResult"]["source"], string> = {
  user: "inputs as given",
  app: "inputs from the app",
  types: "inputs made up from its types",
};
const SHOWN_AT_FIRST = 5;

export function VerdictBadge({ verdict }: { verdict: Api["Verdict"] }) {
  const errors = verdict.diagnostics.filter((each) => each.severity === "error").length;
  const warnings = verdict.diagnostics.length - errors;
  if (!verdict.ok) return <span className="badge bad">{count(errors, "error")}</span>;
  const unverified = verdict.status === "unverified";
  return (
    <span className={unverified ? "badge warn" : "badge good"}>
      {unverified ? "Unverified" : "Passes"}
      {warnings > 0 && `, ${count(warnings, "warning")}`}
    </span>
  );
}

/** What a check ran, and why it could not run more. */
export function Coverage({ verdict }: { verdict: Api["Verdict"] }) {
  const { status, reason, stages, scenarios = [], coverage } = verdict;
  return (
    <>
      {status === "unverified" && <Note>It could not be run: {reason}</Note>}
      <Stages stages={stages} />
      {scenarios.length > 0 && <Scenarios scenarios={scenarios} />}
      {coverage && <Reach {...coverage} />}
    </>
  );
}

function Reach({ share, handlers_not_run: lines }: Api["Coverage"]) {
  // Rounding must not make all of it out of nearly all.
  const percent = Math.min(Math.round(share * 100), share < 1 ? 99 : 100);
  return (
    <p className="muted small">
      {percent}% of its code ran.
      {lines.length > 0 &&
        ` ${count(lines.length, "handler")} never ran: ${lines.map((line) => `line ${line}`).join(", ")}.`}
    </p>
  );
}

function Scenarios({ scenarios }: { scenarios: Api["ScenarioResult"][] }) {
  const tally = Object.keys(SCENARIO_ICONS)
    .map((status) => [scenarios.filter((each) => each.status === status).length, status] as const)
    .flatMap(([total, status]) => (total ? `${total} ${status}` : []));
  return (
    <details className="small" open={scenarios.some((each) => each.status !== "passed")}>
      <summary>Scenarios: {tally.join(", ")}</summary>
      <ul className="scenarios" aria-label="Scenarios">
        {scenarios.map(({ name, status, source }) => {
          const Icon = SCENARIO_ICONS[status];
          return (
            <li key={name} className={status}>
              <Icon aria-hidden />
              <p>
                {name}{" "}
                <span className="muted">
                  · {status} · {SOURCES[source]}
                </span>
              </p>
            </li>
          );
        })}
      </ul>
    </details>
  );
}

function Stages({ stages }: { stages: Api["StageResult"][] }) {
  return (
    <ol className="stages" aria-label="Stages">
      {stages.map(({ name, status, ms, reason }) => {
        const Icon = STAGE_ICONS[status];
        return (
          <li key={name} className={status} title={reason ?? undefined}>
            <Icon role="img" aria-hidden={false} aria-label={status} />
            {name}
            {status !== "skipped" && <span className="figures">{duration(ms)}</span>}
          </li>
        );
      })}
    </ol>
  );
}

type Props = { diagnostics: Api["Diagnostic"][]; onShow: (diagnostic: Api["Diagnostic"]) => void };

export function Diagnostics({ diagnostics, onShow }: Props) {
  const [all, setAll] = useState(false);
  if (!diagnostics.length) return null;
  const shown = all ? diagnostics : diagnostics.slice(0, SHOWN_AT_FIRST);
  return (
    <ul className="findings" aria-label="Diagnostics">
      {shown.map((each, index) => {
        const Icon = each.severity === "error" ? CircleX : TriangleAlert;
        return (
          <li key={index} className={each.severity}>
            <Icon role="img" aria-hidden={false} aria-label={each.severity} />
            <div>
              <p className="verbatim">{each.message}</p>
              {each.hint && <p className="muted">{each.hint}</p>}
              {each.scenario && <p className="muted small">Scenario: {each.scenario}</p>}
              <p className="muted small mono">
                {each.stage}/{each.code} {each.file && `${each.file} `}
                {each.line && each.imported && `line ${each.line}`}
                {each.line && !each.imported && (
                  <button className="link" onClick={() => onShow(each)}>
                    line {each.line}
                  </button>
                )}
              </p>
            </div>
          </li>
        );
      })}
      {shown.length < diagnostics.length && (
        <li>
          <button className="link" onClick={() => setAll(true)}>
            Show {diagnostics.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  );
}
