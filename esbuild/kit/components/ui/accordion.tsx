import type { ComponentProps } from "react";
import { ChevronDown } from "lucide-react";
import * as Primitive from "radix-ui/accordion";
import { part } from "../../internal/part";
import { disabledControl, focusRing } from "../../internal/styles";
import { cn } from "../../lib/utils";

export const Accordion = part(Primitive.Root, "accordion");
export const AccordionItem = part(Primitive.Item, "accordion-item", "border-b last:border-b-0");

const Trigger = part(Primitive.Trigger, "accordion-trigger", [
  "group/accordion-trigger flex w-full items-start justify-between gap-4 py-4",
  "rounded-md text-left text-sm font-medium underline-offset-3 hover:underline",
  focusRing,
  disabledControl,
]);

export function AccordionTrigger({ children, ...props }: ComponentProps<typeof Trigger>) {
  return (
    <Primitive.Header>
      <Trigger {...props}>
        {children}
        <ChevronDown className="h-lh w-4 shrink-0 text-muted-foreground transition-transform group-data-open/accordion-trigger:rotate-180" />
      </Trigger>
    </Primitive.Header>
  );
}

const Fold = part(Primitive.Content, "accordion-content", [
  "overflow-hidden text-sm",
  "data-open:animate-accordion-down data-closed:animate-accordion-up",
]);

/** The class goes on an inner box, as padding on the folding one would make its height jump. */
export function AccordionContent({ className, children, ...props }: ComponentProps<typeof Fold>) {
  return (
    <Fold {...props}>
      <div className={cn("pb-4", className)}>{children}</div>
    </Fold>
  );
}
