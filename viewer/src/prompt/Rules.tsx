import { Pencil, Pin, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Api } from "../api/types";
import { Action, Confirm } from "../ui/controls";
import { count, gain, number } from "../ui/format";
import "./prompt.css";

const ORIGINS: Record<Api["Rule"]["origin"], string> = { builtin: "Built in", user: "Written", learned: "Learned" };
const TONES: Record<Api["RuleWorth"]["verdict"], string> = {
  helps: "good",
  harms: "bad",
  "no effect": "",
  "not enough data": "warn",
};

const FEW = 12;

type Props = {
  rules: { rule: Api["Rule"]; tokens: number; worth: Api["RuleWorth"] | undefined }[];
  pruned?: string[];
  onPin?: (rule: Api["Rule"]) => void;
  onEdit?: (rule: Api["Rule"], text: string) => Promise<unknown>;
  onRemove?: (rule: Api["Rule"]) => Promise<unknown>;
};

export function Rules({ rules, pruned, onPin, onEdit, onRemove }: Props) {
  const [words, setWords] = useState("");
  const [verdict, setVerdict] = useState("");
  const having = (wanted: string) => rules.filter(({ worth }) => !wanted || worth?.verdict === wanted);
  const shown = having(verdict).filter(({ rule }) => rule.text.toLowerCase().includes(words.toLowerCase()));
  return (
    <div className="card">
      {rules.length > FEW && (
        <div className="row filters">
          <input
            type="search"
            className="grow"
            aria-label="Find a rule"
            placeholder="Find a rule"
            value={words}
            onChange={(event) => setWords(event.target.value)}
          />
          <select aria-label="Worth" value={verdict} onChange={(event) => setVerdict(event.target.value)}>
            {["", ...Object.keys(TONES)].map((each) => (
              <option key={each} value={each}>
                {each || "any worth"} ({having(each).length})
              </option>
            ))}
          </select>
        </div>
      )}
      <div className={rules.length > FEW ? "many-rules" : undefined} tabIndex={rules.length > FEW ? 0 : undefined}>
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
            {shown.map(({ rule, tokens, worth }) => (
              <tr key={rule.id}>
                <td>
                  <div className="rule">
                    <code className="muted">{rule.id}</code>
                    <div className="grow">
                      <p className={rule.text.includes("```") ? "verbatim mono" : "verbatim"}>
                        {pruned?.includes(rule.id) ? <del>{rule.text}</del> : rule.text}
                      </p>
                      {rule.signature && (
                        <p className="muted small">
                          Against <code>{rule.signature}</code>
                        </p>
                      )}
                    </div>
                    {onPin && (
                      <Action
                        className="quiet icon"
                        aria-label={`Pin ${rule.id}`}
                        title="Training never changes a pinned rule, and an audit never prunes it"
                        aria-pressed={rule.pinned}
                        onClick={() => onPin(rule)}
                      >
                        <Pin aria-hidden />
                      </Action>
                    )}
                    {onEdit && <EditRule key={rule.text} rule={rule} onEdit={onEdit} />}
                    {onRemove && (
                      <Confirm
                        className="quiet icon"
                        aria-label={`Remove ${rule.id}`}
                        title="Remove"
                        question={`Remove ${rule.id}?`}
                        detail="The present version stays in the history."
                        verb="Yes, remove"
                        act={() => onRemove(rule)}
                      >
                        <Trash2 aria-hidden />
                      </Confirm>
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
        {!shown.length && <p className="muted pad">No rule matches. Widen the filters.</p>}
      </div>
    </div>
  );
}

function EditRule({ rule, onEdit }: { rule: Api["Rule"]; onEdit: NonNullable<Props["onEdit"]> }) {
  const [text, setText] = useState<string>();
  return (
    <Confirm
      className="quiet icon"
      aria-label={`Edit ${rule.id}`}
      title="Edit"
      question={`Edit ${rule.id}`}
      detail={
        <>
          <textarea
            aria-label="Words of the rule"
            rows={5}
            cols={60}
            value={text ?? rule.text}
            onChange={(event) => setText(event.target.value)}
          />
          <p>The present version stays in the history.</p>
        </>
      }
      verb="Save"
      act={() => onEdit(rule, text ?? rule.text)}
    >
      <Pencil aria-hidden />
    </Confirm>
  );
}

function Worth({ worth: { verdict, effect, tasks, signature } }: { worth: Api["RuleWorth"] }) {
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
      {signature && (
        <p className="muted small">
          {verdict === "harms" ? "Causes" : "Prevents"} <code>{signature}</code>
        </p>
      )}
    </>
  );
}
