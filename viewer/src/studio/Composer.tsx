import { useState, type FormEvent, type KeyboardEvent, type Ref } from "react";
import { usePrompt, useStatus } from "../api/queries";
import { useStart } from "../api/runs";
import type { RunLog } from "../api/types";
import { Action, Field } from "../ui/controls";
import { Note, Problem, Spinner } from "../ui/states";
import { fromExample, generate, withExample, type Draft } from "./draft";
import { Picture, picturePath, usePicture } from "./Picture";

const STEPS_EXAMPLE = '- fill: {field: Bill, with: "80"}\n- click: Calculate\n- see: "96"';

type Props = {
  log: RunLog | undefined;
  taskRef: Ref<HTMLTextAreaElement>;
  draft: Draft;
  onChange: (draft: Draft) => void;
};

function submitOnModEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === "Enter" && (event.metaKey || event.ctrlKey))
    event.currentTarget.form?.querySelector<HTMLElement>("[type=submit]")?.click();
}

export function Composer({ log, taskRef, draft, onChange }: Props) {
  const { data: status } = useStatus();
  // A run's picture goes with a retry of its task, and with another task only when asked.
  const ownPicture = log?.setup?.picture && !log.setup.brief?.code ? picturePath(log.run.id) : undefined;
  const [reusedFor, setReusedFor] = useState<string>();
  const isRetry = draft.task.trim() === log?.run.task || reusedFor === log?.run.id;
  const picture = usePicture(`picture:${log?.run.id ?? "new"}`, isRetry ? ownPicture : undefined);
  const start = useStart(() => picture.send((image) => generate(draft, { image })));
  const change = (changes: Partial<Draft>) => onChange({ ...draft, ...changes });
  const hasSteps = !!draft.steps.trim();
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
            ref={taskRef}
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
              onChange={(event) => onChange(withExample(draft, examples[Number(event.target.value)]!, examples))}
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
        <Action
          type="submit"
          className="primary"
          off={start.isPending}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          title="Ctrl+Enter or ⌘ Enter"
        >
          {start.isPending && <Spinner />}
          Generate
        </Action>
      </div>
      {ownPicture && !isRetry && !picture.source && (
        <Note>
          This is another task, so it goes without the picture.{" "}
          <button
            type="button"
            className="link"
            onClick={() => {
              setReusedFor(log?.run.id);
              picture.choose(undefined);
            }}
          >
            Attach it again
          </button>
        </Note>
      )}
      {draft.replaced && (
        <Note>
          An example took the place of your text.{" "}
          <button type="button" className="link" onClick={() => change({ ...draft.replaced, replaced: undefined })}>
            Bring yours back
          </button>
        </Note>
      )}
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
      <Problem error={picture.attach.error ?? start.error} />
      <div className="options">
        <details>
          <summary>Acceptance steps {hasSteps && <span className="badge busy">set</span>}</summary>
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
          <p className="muted small">
            What it must do, in YAML. Act with fill, select, click, press, wait, props, answer. Expect with see,
            not_see, count, order, value, enabled, disabled, checked, unchecked, called, not_called, requested.
          </p>
        </details>
        <SeedPrompt seed={draft.seed} onChange={(seed) => change({ seed })} />
        <label className="row muted" title="From the task, in one more request. Acceptance steps take their place.">
          <input
            type="checkbox"
            checked={!draft.noTests && !hasSteps}
            disabled={hasSteps}
            onChange={(event) => change({ noTests: !event.target.checked })}
          />
          Write tests
        </label>
        <Picture label="Attach a picture" picture={picture} />
      </div>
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
