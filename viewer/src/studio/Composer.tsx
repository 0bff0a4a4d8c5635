import { useState, type FormEvent, type KeyboardEvent } from "react";
import { usePrompt, useStatus } from "../api/queries";
import { useStart } from "../api/runs";
import { Field } from "../ui/controls";
import { Note, Problem, Spinner } from "../ui/states";
import { fromExample, generate, type Draft } from "./draft";
import { Picture, usePicture } from "./Picture";

const STEPS_EXAMPLE = '- fill: {field: Bill, with: "80"}\n- click: Calculate\n- see: "96"';

type Props = { draft: Draft; onChange: (draft: Draft) => void };

function submitOnModEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit();
}

export function Composer({ draft, onChange }: Props) {
  const { data: status } = useStatus();
  const picture = usePicture();
  const start = useStart(() => generate(draft, { image: picture.image }));
  const change = (changes: Partial<Draft>) => onChange({ ...draft, ...changes });
  const examples = status?.examples ?? [];
  // An example's steps are folded away, and would fail a task that was typed over it.
  const leftOver = examples.map(fromExample).some(({ task, steps }) => steps === draft.steps && task !== draft.task);

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!start.isPending) start.mutate();
  }

  return (
    <form className="composer stack" onSubmit={submit}>
      <Field label="Task">
        {(id) => (
          <textarea
            id={id}
            required
            rows={3}
            placeholder="Describe a React component. You can paste a sketch, too."
            value={draft.task}
            onChange={(event) => change({ task: event.target.value })}
            onKeyDown={submitOnModEnter}
            {...picture.receiver}
          />
        )}
      </Field>
      <div className="settings">
        <Field label="Example">
          {(id) => (
            <select
              id={id}
              value={examples.findIndex((example) => example.input === draft.task)}
              onChange={(event) => change(fromExample(examples[Number(event.target.value)]!))}
            >
              <option value={-1} disabled>
                Pick one…
              </option>
              {examples.map((example, index) => (
                <option key={index} value={index}>
                  {example.input.length > 70 ? `${example.input.slice(0, 70)}…` : example.input}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Generations">
          {(id) => (
            <input
              id={id}
              type="number"
              min={1}
              max={status?.most_generations}
              value={draft.generations ?? status?.default_generations ?? ""}
              onChange={(event) => change({ generations: event.target.value })}
            />
          )}
        </Field>
        <button
          className="primary"
          aria-disabled={start.isPending}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          title="Ctrl+Enter or ⌘ Enter"
        >
          {start.isPending && <Spinner />}
          Generate
        </button>
      </div>
      <div className="options">
        <details>
          <summary>Acceptance steps {draft.steps.trim() && <span className="badge busy">set</span>}</summary>
          <textarea
            aria-label="Acceptance steps"
            className="mono"
            rows={4}
            spellCheck={false}
            placeholder={STEPS_EXAMPLE}
            value={draft.steps}
            onChange={(event) => change({ steps: event.target.value })}
            onKeyDown={submitOnModEnter}
          />
          <p className="muted small">What it must do, in YAML: fill, select, click, press, see, not_see.</p>
        </details>
        <SeedPrompt seed={draft.seed} onChange={(seed) => change({ seed })} />
        <Picture label="Attach a picture" picture={picture} />
      </div>
      {leftOver && (
        <Note>
          The acceptance steps are still the example’s.{" "}
          <button type="button" className="link" onClick={() => change({ steps: "" })}>
            Clear them
          </button>
        </Note>
      )}
      {status?.starting && start.isPending && (
        <Note>The checker is still being set up. The first time takes longest.</Note>
      )}
      <Problem error={start.error} />
    </form>
  );
}

function SeedPrompt({ seed, onChange }: { seed: string; onChange: (seed: string) => void }) {
  const [open, setOpen] = useState(false);
  const active = usePrompt("components", open).data?.history.at(-1)?.text;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Seed prompt {seed.trim() && <span className="badge busy">set</span>}</summary>
      <textarea
        aria-label="Seed prompt"
        className="mono"
        rows={4}
        placeholder="Left empty, the active prompt is used."
        value={seed}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={submitOnModEnter}
      />
      {active && !seed && (
        <button type="button" className="link small" onClick={() => onChange(active)}>
          Begin with the active prompt
        </button>
      )}
    </details>
  );
}
