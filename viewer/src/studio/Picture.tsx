/** A screenshot or sketch for the model: pasted, dropped or chosen. */
import { useMutation } from "@tanstack/react-query";
import { ImagePlus, X } from "lucide-react";
import { useRef, type ClipboardEvent, type DragEvent } from "react";
import { useStatus } from "../api/queries";
import { FileInput, IconButton } from "../ui/controls";
import { contentsOf } from "../ui/files";
import { useKept } from "../ui/kept";

const TYPES = ["image/png", "image/jpeg", "image/webp", "image/gif"];

export const picturePath = (runId: string) => `/gepa/runs/${runId}/picture`;

/** `inherited` is the address of a picture that stands until the user removes or replaces it. */
export function usePicture(key: string, inherited?: string) {
  const mostBytes = useStatus().data?.most_picture_bytes ?? Infinity;
  const [chosen, setChosen] = useKept<string | undefined>(key, undefined);
  const source = chosen ?? inherited;
  const attach = useMutation({
    mutationFn: async (file: File) => {
      if (file.size > mostBytes) throw new Error(`${file.name} is larger than the limit of ${mostBytes / 2 ** 20} MB.`);
      if (!TYPES.includes(file.type) || !(await createImageBitmap(file).catch(() => false)))
        throw new Error(`${file.name} is not a PNG, JPEG, WebP or GIF picture.`);
      setChosen(await contentsOf(file, "readAsDataURL"));
    },
  });
  function take(event: { preventDefault(): void }, [file]: FileList) {
    if (!file) return;
    event.preventDefault();
    attach.mutate(file);
  }
  const receiver = {
    // Text copied from an office program comes with a picture of itself.
    onPaste: (event: ClipboardEvent) =>
      event.clipboardData.types.includes("text/html") && event.clipboardData.getData("text")
        ? undefined
        : take(event, event.clipboardData.files),
    onDrop: (event: DragEvent) => take(event, event.dataTransfer.files),
  };
  /** Hands the picture to a request. Once that is accepted, the picture belongs to its run. */
  async function send(request: (image: string | undefined) => Promise<string>) {
    const runId = await request(chosen === undefined && inherited ? await fetched(inherited) : chosen || undefined);
    setChosen(undefined);
    attach.reset();
    return runId;
  }
  return { source, attach, receiver, send, choose: setChosen };
}

export async function fetched(address: string) {
  const response = await fetch(address);
  if (!response.ok) throw new Error("The run’s picture could not be loaded. Attach it again.");
  return contentsOf(new File([await response.blob()], "The picture"), "readAsDataURL");
}

export function Picture({ label, picture }: { label: string; picture: ReturnType<typeof usePicture> }) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <span className="attached">
      <FileInput ref={chooser} accept={TYPES.join()} hidden onFile={picture.attach.mutate} />
      {picture.source && <img src={picture.source} alt="Attached" />}
      <IconButton
        label={picture.source ? "Remove the picture" : label}
        icon={picture.source ? X : ImagePlus}
        onClick={() => (picture.source ? picture.choose("") : chooser.current?.click())}
      />
    </span>
  );
}
