import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api } from "../api/client";
import type { Api } from "../api/types";
import { useSettled } from "../ui/hooks";
import { readSteps } from "./draft";

const TYPING_PAUSE_MS = 350;

/** The verdict on `code`, which began as `base`, and the form's `steps`. It is asked for when the typing pauses. */
export function useLiveCheck(code: string | undefined, base: Api["Judged"] | undefined, steps: string) {
  const settledCode = useSettled(code, TYPING_PAUSE_MS);
  const settledSteps = useSettled(steps, TYPING_PAUSE_MS);
  const { data, error, refetch } = useQuery({
    queryKey: ["check", base?.run_id, base?.seq, code, steps],
    queryFn: async ({ signal }) => {
      const body = { code: code!, language: base?.language, accept: await readSteps(steps) };
      return answer(api.POST("/gepa/render", { params: { query: { as_in: base?.run_id } }, body, signal }));
    },
    enabled: code !== undefined && code === settledCode && steps === settledSteps,
    staleTime: Infinity,
    gcTime: 30_000,
  });

  // While the code is half typed, the last verdict and the last preview that bundled stay in view.
  const [last, setLast] = useState({ base, verdict: data, previewId: base?.preview_id });
  if (last.base !== base) setLast({ base, verdict: undefined, previewId: base?.preview_id });
  else if (data && data !== last.verdict)
    setLast({ base, verdict: data, previewId: data.preview_id ?? last.previewId });
  return { current: data, latest: last.verdict, previewId: last.previewId, error, retry: refetch };
}
