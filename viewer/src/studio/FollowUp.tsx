import { useState, type FormEvent } from "react";
import { useStart } from "../api/runs";
import type { Api } from "../api/types";
import { Problem } from "../ui/states";
import { generate, type Draft, type Origin } from "./draft";
import { Picture, usePicture } from "./Picture";

type Props = { draft: Draft; origin: Origin; code: string; language: Api["GenerateRequest"]["language"] };

/** Asks for a change to the code in the editor: a new run, with the form's settings and acceptance steps. */
export function FollowUp({ draft, origin, code, language }: Props) {
  const [request, setRequest] = useState("");
  const picture = usePicture();
  const start = useStart(() => generate(draft, { task: request, code, language, image: picture.image }, origin));
  function submit(event: FormEvent) {
    event.preventDefault();
    if (!start.isPending) start.mutate();
  }
  return (
    <form className="follow-up stack tight" onSubmit={submit}>
      <Problem error={start.error} />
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
        <button aria-disabled={start.isPending}>Send</button>
      </div>
    </form>
  );
}
