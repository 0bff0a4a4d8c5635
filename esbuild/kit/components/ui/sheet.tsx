import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/dialog";
import { CornerClose } from "../../internal/corner-close";
import { part } from "../../internal/part";
import { backdrop, edgePanelFooter, edgePanelHeader, mutedText } from "../../internal/styles";
import { cn } from "../../lib/utils";

export const Sheet = Primitive.Root;
export const SheetTrigger = part(Primitive.Trigger, "sheet-trigger");
export const SheetClose = part(Primitive.Close, "sheet-close");
export const SheetHeader = part("div", "sheet-header", edgePanelHeader);
export const SheetFooter = part("div", "sheet-footer", edgePanelFooter);
export const SheetTitle = part(Primitive.Title, "sheet-title", "font-semibold text-foreground");
export const SheetDescription = part(Primitive.Description, "sheet-description", mutedText);

const sides = {
  top: "inset-x-0 top-0 border-b slide-in-from-top slide-out-to-top",
  bottom: "inset-x-0 bottom-0 border-t slide-in-from-bottom slide-out-to-bottom",
  left: "inset-y-0 left-0 w-3/4 border-r slide-in-from-left slide-out-to-left sm:max-w-sm",
  right: "inset-y-0 right-0 w-3/4 border-l slide-in-from-right slide-out-to-right sm:max-w-sm",
};

const Overlay = part(Primitive.Overlay, "sheet-overlay", backdrop);

const Panel = part(Primitive.Content, "sheet-content", [
  "fixed z-50 flex flex-col gap-4 bg-background shadow-xl outline-none",
  "duration-250 ease-out data-[state=closed]:animate-out data-[state=open]:animate-in",
]);

export function SheetContent({
  side = "right",
  showCloseButton = true,
  className,
  children,
  ...props
}: ComponentProps<typeof Panel> & { side?: keyof typeof sides; showCloseButton?: boolean }) {
  return (
    <Primitive.Portal>
      <Overlay />
      <Panel className={cn(sides[side], className)} {...props}>
        {children}
        {showCloseButton && <CornerClose />}
      </Panel>
    </Primitive.Portal>
  );
}
