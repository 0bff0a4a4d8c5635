import { useMutation } from "@tanstack/react-query";
import { useId, useRef } from "react";
import { answer, api } from "../api/client";
import { Action } from "../ui/controls";
import { save } from "../ui/files";
import { Problem, Spinner } from "../ui/states";

const FORMATS = [
  { format: "html", name: "HTML page", about: "One file that opens anywhere" },
  { format: "vite", name: "Vite project", about: "A zip, ready for npm install" },
  { format: "shadcn", name: "shadcn registry item", about: "For npx shadcn add" },
] as const;

/** Only code that bundled, and so has a preview, can be exported. */
export function Export({ previewId }: { previewId: string | null | undefined }) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const exporting = useMutation({
    mutationFn: async (format: (typeof FORMATS)[number]["format"]) => {
      const params = { path: { preview_id: previewId! }, query: { format } };
      const request = api.GET("/gepa/preview/{preview_id}/export", { params, parseAs: "blob" });
      const file = await answer(request);
      save((await request).response.headers.get("Content-Disposition")!.split('"')[1]!, file);
    },
    onSuccess: () => menu.current?.hidePopover(),
  });
  return (
    <>
      <button className="quiet export" popoverTarget={id} disabled={!previewId} onClick={exporting.reset}>
        Export
      </button>
      <div ref={menu} id={id} popover="auto" className="card formats">
        {FORMATS.map(({ format, name, about }) => (
          <Action key={format} off={exporting.isPending} onClick={() => exporting.mutate(format)}>
            <span className="row">
              {name} {exporting.isPending && exporting.variables === format && <Spinner />}
            </span>
            <span className="muted small">{about}</span>
          </Action>
        ))}
        <Problem error={exporting.error} />
      </div>
    </>
  );
}
