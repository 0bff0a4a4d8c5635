import { Field } from "../ui/controls";

/** Left empty, the experiment's own budget holds. */
export const budgetOf = (rollouts: string) => (rollouts ? { rollouts: Number(rollouts) } : undefined);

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
