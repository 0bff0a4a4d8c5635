import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useLocation } from "wouter";
import { answer, api, byRun } from "../api/client";
import { deleteRun } from "../api/runs";
import type { Run } from "../api/types";
import { Confirm } from "./controls";

export function DeleteRun({ run }: { run: Run }) {
  const [, navigate] = useLocation();
  const lessons = useMutation({ mutationFn: () => answer(api.GET("/gepa/runs/{run_id}/lessons", byRun(run.id))) });
  if (run.status === "running") return null;
  return (
    <Confirm
      className="quiet icon"
      aria-label="Delete run"
      title="Delete run"
      question={run.kind === "batch" ? "Delete this batch and its runs?" : "Delete this run?"}
      detail={
        <>
          <p>Its previews go too, and all that the memory has from it. This cannot be undone.</p>
          {!!lessons.data?.length && <p>To keep one of its lessons, first add it as a rule on the Prompt page:</p>}
          {lessons.data?.map((lesson) => (
            <p key={lesson} className="recalled">
              {lesson}
            </p>
          ))}
        </>
      }
      verb="Yes, delete"
      onClick={() => lessons.mutate()}
      act={() => deleteRun(run).then(() => navigate("/runs", { replace: true }))}
    >
      <Trash2 aria-hidden />
    </Confirm>
  );
}
