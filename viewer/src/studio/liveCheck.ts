import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api } from "../api/client";
import type { Api } from "../api/types";
import { useSettled } from "../ui/hooks";

const TYPING_PAUSE_MS = 350;

/** The verdict on an edit of `base`, asked for when the typing pauses. */
export function useLiveCheck(
  edit: string | undefined,
  base: Api["Judged"] | undefined,
  accept: Api["GenerateRequest"]["accept"],
) {
  const settled = useSettled(edit, TYPING_PAUSE_MS);
  const { data, error, refetch } = useQuery({
    queryKey: ["check", base?.run_id, base?.seq, edit],
    queryFn: ({ signal }) => {
      const body = { code: edit!, language: base?.language, accept };
      return answer(api.POST("/gepa/render", { params: { query: { as_in: base?.run_id } }, body, signal }));
    },
    enabled: edit !== undefined && edit === settled,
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
