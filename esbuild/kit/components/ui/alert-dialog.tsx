import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/alert-dialog";
import { part } from "../../internal/part";
import { backdrop, modalFooter, modalHeader, modalPanel, modalTitle, mutedText } from "../../internal/styles";
import { cn } from "../../lib/utils";
import { buttonVariants, type Button } from "./button";

export const AlertDialog = Primitive.Root;
export const AlertDialogPortal = Primitive.Portal;
export const AlertDialogTrigger = part(Primitive.Trigger, "alert-dialog-trigger");
export const AlertDialogOverlay = part(Primitive.Overlay, "alert-dialog-overlay", backdrop);
export const AlertDialogTitle = part(Primitive.Title, "alert-dialog-title", modalTitle);
export const AlertDialogDescription = part(Primitive.Description, "alert-dialog-description", mutedText);

export const AlertDialogHeader = part("div", "alert-dialog-header", [
  modalHeader,
  "group-data-[size=sm]/alert-dialog:text-center",
]);

export const AlertDialogFooter = part("div", "alert-dialog-footer", [
  modalFooter,
  "group-data-[size=sm]/alert-dialog:flex-row group-data-[size=sm]/alert-dialog:*:flex-1",
]);

export const AlertDialogMedia = part("div", "alert-dialog-media", [
  "mb-1 grid size-12 place-items-center self-center rounded-full bg-muted [&>svg:not([class*=size-])]:size-6",
  "sm:group-data-[size=default]/alert-dialog:self-start",
]);

const widths = { sm: "max-w-xs", default: "sm:max-w-lg" };

const Panel = part(Primitive.Content, "alert-dialog-content", ["group/alert-dialog", modalPanel]);

export function AlertDialogContent({
  size = "default",
  className,
  ...props
}: ComponentProps<typeof Panel> & { size?: keyof typeof widths }) {
  return (
    <AlertDialogPortal>
      <AlertDialogOverlay />
      <Panel data-size={size} className={cn(widths[size], className)} {...props} />
    </AlertDialogPortal>
  );
}

type Look = Pick<ComponentProps<typeof Button>, "variant" | "size">;

const Action = part(Primitive.Action, "alert-dialog-action");
const Cancel = part(Primitive.Cancel, "alert-dialog-cancel");

export function AlertDialogAction({ variant, size, className, ...props }: ComponentProps<typeof Action> & Look) {
  return <Action className={buttonVariants({ variant, size, className })} {...props} />;
}

export function AlertDialogCancel({
  variant = "outline",
  size,
  className,
  ...props
}: ComponentProps<typeof Cancel> & Look) {
  return <Cancel className={buttonVariants({ variant, size, className })} {...props} />;
}
