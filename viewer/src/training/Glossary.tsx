import { CircleHelp } from "lucide-react";
import { useId } from "react";
import type { Api } from "../api/types";

/** Why a rollout was made. */
export const PURPOSES: Record<Api["Rollout"]["purpose"], string> = {
  survey: "looking for failures",
  target: "trying the edit on a failed task",
  control: "does it fail again unedited?",
  guard: "looking for harm",
  validation: "choosing the final prompt",
  test: "final test",
  audit: "measuring rules",
};

const TERMS = {
  Candidate: "One version of the prompt. They are numbered c0, c1 and so on.",
  Root: "The prompt that training began with, c0.",
  Rollout: "One call of the model on one task, and its score.",
  "Pareto front": "The best trade-offs: no other candidate is as good on every measure and better on one.",
  Dominated: "Another candidate is as good on every measure, and better on one.",
  "On trial": "Proposed, and not yet kept or rejected.",
  Estimate:
    "A score on the training tasks tried so far. It tends to be too high; only Result is a test on unseen tasks.",
};

export function Glossary() {
  const id = useId();
  return (
    <>
      <button className="quiet icon" aria-label="What the words mean" title="What the words mean" popoverTarget={id}>
        <CircleHelp aria-hidden />
      </button>
      <dl id={id} popover="auto" className="card pad choices glossary">
        {Object.entries(TERMS).map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd className="muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
