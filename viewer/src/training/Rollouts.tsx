import { Field } from "../ui/controls";

/** Left empty, the experiment's own budget holds. */
export function budgetOf(typed: string) {
  if (!typed) return undefined;
  const rollouts = Number(typed);
  if (!Number.isSafeInteger(rollouts) || rollouts < 1) throw new Error("Rollouts must be a whole number, 1 or more.");
  return { rollouts };
}

export function Rollouts({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  return (
    <Field label="Rollouts">
      {(id) => (
        <input
          id={id}
          type="number"
          className="rollouts"
          title="The budget, in calls of the model"
          min={1}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
