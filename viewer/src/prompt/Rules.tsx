import { Pin } from "lucide-react";
import type { Api } from "../api/types";
import { IconButton } from "../ui/controls";
import { count, gain, number } from "../ui/format";
import "./prompt.css";

const ORIGINS: Record<Api["Rule"]["origin"], string> = { builtin: "Built in", user: "Written", learned: "Learned" };
const TONES: Record<Api["RuleWorth"]["verdict"], string> = {
  helps: "good",
  harms: "bad",
  "no effect": "",
  "not enough data": "warn",
};

type Props = {
  rules: { rule: Api["Rule"]; tokens: number; worth: Api["RuleWorth"] | undefined }[];
  onPin?: (rule: Api["Rule"]) => void;
};

export function Rules({ rules, onPin }: Props) {
  return (
    <div className="card">
      <table className="rules" aria-label="Rules">
        <thead>
          <tr>
            <th>Rule</th>
            <th>Origin</th>
            <th>Tokens</th>
            <th>Measured worth</th>
          </tr>
        </thead>
        <tbody>
          {rules.map(({ rule, tokens, worth }) => (
            <tr key={rule.id}>
              <td>
                <div className="rule">
                  <code className="muted">{rule.id}</code>
                  <div className="grow">
                    <p className={rule.text.includes("```") ? "verbatim mono" : "verbatim"}>{rule.text}</p>
                    {rule.signature && (
                      <p className="muted small">
                        Against <code>{rule.signature}</code>
                      </p>
                    )}
                  </div>
                  {onPin && (
                    <IconButton
                      label={`Pin ${rule.id}`}
                      title="A pinned rule is never edited or pruned"
                      icon={Pin}
                      aria-pressed={rule.pinned}
                      onClick={() => onPin(rule)}
                    />
                  )}
                </div>
              </td>
              <td>
                <span className={rule.origin === "learned" ? "badge busy" : "badge"}>{ORIGINS[rule.origin]}</span>
              </td>
              <td className="figures" data-label="Tokens">
                {number(tokens)}
              </td>
              <td>{worth ? <Worth worth={worth} /> : <span className="muted">Not measured</span>}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Worth({ worth: { verdict, effect, tasks } }: { worth: Api["RuleWorth"] }) {
  return (
    <>
      <span className={`badge ${TONES[verdict]}`}>
        <span className="capital">{verdict}</span>
      </span>
      {effect && (
        <p className="muted small">
          {gain(effect)} on {count(tasks, "task")}
        </p>
      )}
    </>
  );
}
