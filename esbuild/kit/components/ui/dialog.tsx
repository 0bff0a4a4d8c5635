import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/dialog";
import { CornerClose } from "../../internal/corner-close";
import { part } from "../../internal/part";
import { backdrop, modalFooter, modalHeader, modalPanel, modalTitle, mutedText } from "../../internal/styles";
import { Button } from "./button";

export const Dialog = Primitive.Root;
export const DialogPortal = Primitive.Portal;
export const DialogTrigger = part(Primitive.Trigger, "dialog-trigger");
export const DialogClose = part(Primitive.Close, "dialog-close");
export const DialogOverlay = part(Primitive.Overlay, "dialog-overlay", backdrop);
export const DialogHeader = part("div", "dialog-header", modalHeader);
export const DialogTitle = part(Primitive.Title, "dialog-title", modalTitle);
export const DialogDescription = part(Primitive.Description, "dialog-description", mutedText);

type Closable = { showCloseButton?: boolean };

const Panel = part(Primitive.Content, "dialog-content", [modalPanel, "sm:max-w-lg"]);

export function DialogContent({ showCloseButton = true, children, ...props }: ComponentProps<typeof Panel> & Closable) {
  return (
    <DialogPortal>
      <DialogOverlay />
      <Panel {...props}>
        {children}
        {showCloseButton && <CornerClose />}
      </Panel>
    </DialogPortal>
  );
}

const Footer = part("div", "dialog-footer", modalFooter);

export function DialogFooter({ showCloseButton, children, ...props }: ComponentProps<"div"> & Closable) {
  return (
    <Footer {...props}>
      {children}
      {showCloseButton && (
        <Button variant="outline" asChild>
          <DialogClose>Close</DialogClose>
        </Button>
      )}
    </Footer>
  );
}
