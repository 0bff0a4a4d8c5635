import type { FormEvent } from "react";
import { useStart } from "../api/runs";
import type { Api } from "../api/types";
import { Action } from "../ui/controls";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/states";
import { generate, type Draft } from "./draft";
import { Picture, usePicture } from "./Picture";

type Props = { draft: Draft; runId: string; code: string; language: Api["GenerateRequest"]["language"] };

/** Asks for a change to the code in the editor: a new run, with the form's settings and acceptance steps. */
export function FollowUp({ draft, runId, code, language }: Props) {
  const [request, setRequest] = useKept(`follow-up:${runId}`, "");
  const picture = usePicture(`follow-up picture:${runId}`);
  const start = useStart(async () => {
    const id = await picture.send((image) => generate(draft, { task: request, code, language, image }, runId));
    setRequest("");
    return id;
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    if (!start.isPending) start.mutate();
  }
  return (
    <form className="follow-up stack tight" onSubmit={submit}>
      <Problem error={picture.attach.error ?? start.error} />
      <div className="row">
        <input
          className="grow"
          aria-label="Follow-up request"
          required
          placeholder="Ask for a change to this code"
          value={request}
          onChange={(event) => setRequest(event.target.value)}
          {...picture.receiver}
        />
        <Picture label="Attach a picture of the change" picture={picture} />
        <Action type="submit" off={start.isPending}>
          Send
        </Action>
      </div>
    </form>
  );
}
