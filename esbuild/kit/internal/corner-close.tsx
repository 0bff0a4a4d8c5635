import { X } from "lucide-react";
import * as Dialog from "radix-ui/dialog";
import { cn } from "../lib/utils";
import { focusRing } from "./styles";

/** The cross in the corner of a dialog or sheet. */
export function CornerClose() {
  return (
    <Dialog.Close
      data-slot="dialog-close"
      className={cn(
        "absolute top-2.5 right-2.5 grid size-7 place-items-center rounded-md",
        "text-muted-foreground transition-colors hover:bg-accent hover:text-accent-foreground",
        focusRing,
      )}
    >
      <X className="size-4" />
      <span className="sr-only">Close</span>
    </Dialog.Close>
  );
}
