import { usePreviewFacts } from "../api/queries";
import type { Api } from "../api/types";

/** The check's screenshot, where it marks layout faults. It may hold several states, one below another. */
export function LayoutShot({ verdict: { diagnostics, preview_id } }: { verdict: Api["Verdict"] }) {
  const id = (diagnostics.some(({ stage }) => stage === "layout") && preview_id) || undefined;
  const { data: facts } = usePreviewFacts(id);
  if (!id || !facts?.[id]?.screenshot) return null;
  const path = `/gepa/preview/${id}/screenshot`;
  return (
    <details className="small">
      <summary>Screenshot with the layout faults marked</summary>
      <a className="layout-shot" href={path} target="_blank" title="Open at full size">
        <img src={path} alt="The layout faults, marked" />
      </a>
    </details>
  );
}
