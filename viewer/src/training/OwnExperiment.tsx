import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRef, useState, type FormEvent } from "react";
import { answer, api } from "../api/client";
import type { Api } from "../api/types";
import { Field, FileInput } from "../ui/controls";
import { contentsOf } from "../ui/files";
import { Problem } from "../ui/states";

type Inline = Api["InlineExperiment"];
type Props = { onRead: (experiment: Inline, info: Api["ExperimentInfo"]) => void };

const FORMATS: Api["TaskFile"]["format"][] = ["xlsx", "csv", "tsv", "jsonl", "json", "yaml", "yml", "txt"];
const JUDGES: Record<Inline["judge"], string> = {
  json_label: "Label: the reply’s JSON has the expected label",
  math: "Number: the reply ends on the expected number",
  component: "Component: the reply passes the check",
};

/** Unlike `File.text`, a reader heeds the byte order mark of UTF-16. */
async function textOf(file: File) {
  const text = await contentsOf(file, "readAsText");
  if (text.includes("\ufffd")) throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8.`);
  return text;
}

/** The bytes are sent as they are, so that the server reads them as the command line would. */
const base64Of = async (file: File) => (await contentsOf(file, "readAsDataURL")).split(";base64,")[1] ?? "";

/** An experiment made of the user's file of tasks and their prompt. The server reads it before anything is spent. */
export function OwnExperiment({ onRead }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [file, setFile] = useState<File>();
  const [form, setForm] = useState({ name: "", judge: "json_label", input: "", answer: "", prompt: "" });
  const fill = (changes: Partial<typeof form>) => setForm((filled) => ({ ...filled, ...changes }));
  const bound = (name: keyof typeof form) => ({
    value: form[name],
    onChange: (event: { target: { value: string } }) => fill({ [name]: event.target.value }),
  });
  const answerColumn = form.judge === "component" ? "accept" : "expected";

  const promptFile = useMutation({ mutationFn: textOf, onSuccess: (prompt) => fill({ prompt }) });
  const read = useMutation({
    mutationFn: async (tasks: File | undefined) => {
      if (!tasks) throw new Error("Choose a file of tasks.");
      const format = FORMATS.find((each) => tasks.name.toLowerCase().endsWith(`.${each}`));
      if (!format) throw new Error(`${tasks.name} is not a file of tasks, whose name ends in ${FORMATS.join(", ")}.`);
      const experiment: Inline = {
        name: form.name || null,
        judge: form.judge as Inline["judge"],
        tasks: { base64: await base64Of(tasks), format, name: tasks.name },
        columns: { ...(form.input && { input: form.input }), ...(form.answer && { [answerColumn]: form.answer }) },
        prompt: form.prompt,
      };
      onRead(experiment, await answer(api.POST("/gepa/experiments/read", { body: { experiment } })));
      dialog.current?.close();
    },
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    if (!read.isPending) read.mutate(file);
  }
  function choose(tasks: File) {
    setFile(tasks);
    read.reset();
  }

  return (
    <>
      <button onClick={() => dialog.current?.showModal()}>
        <Upload aria-hidden /> Your own…
      </button>
      <dialog ref={dialog} className="card own" aria-label="Your own tasks and prompt">
        <form className="stack" onSubmit={submit}>
          <div>
            <h2>Your own tasks and prompt</h2>
            <p className="muted">
              The tasks are split into training, validation and test. Nothing is spent until you press Start or Run.
            </p>
          </div>
          <Field label="File of tasks (Excel, CSV, TSV, JSON lines or YAML)">
            {(id) => (
              <div className="row">
                <FileInput id={id} accept={FORMATS.map((each) => `.${each}`).join()} onFile={choose} />
                <span className="clip">{file?.name}</span>
              </div>
            )}
          </Field>
          <Field label="Judge">
            {(id) => (
              <select id={id} {...bound("judge")}>
                {Object.entries(JUDGES).map(([judge, about]) => (
                  <option key={judge} value={judge}>
                    {about}
                  </option>
                ))}
              </select>
            )}
          </Field>
          <div className="pair">
            <Field label="Column of tasks">{(id) => <input id={id} placeholder="input" {...bound("input")} />}</Field>
            <Field label={form.judge === "component" ? "Column of acceptance steps" : "Column of answers"}>
              {(id) => <input id={id} placeholder={answerColumn} {...bound("answer")} />}
            </Field>
          </div>
          <Field label="Prompt to begin with">
            {(id) => (
              <textarea
                id={id}
                className="mono"
                rows={6}
                placeholder="Left empty, the judge’s own prompt is used."
                {...bound("prompt")}
              />
            )}
          </Field>
          <Field label="Or take it from a file">{(id) => <FileInput id={id} onFile={promptFile.mutate} />}</Field>
          <Field label="Name, under which its prompt is kept">
            {(id) => <input id={id} placeholder="Left empty, it is known by its tasks." {...bound("name")} />}
          </Field>
          <Problem error={promptFile.error} />
          <Problem error={read.error} />
          <div className="row end">
            <button type="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button className="primary" aria-disabled={read.isPending}>
              Use these tasks
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
