import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/tooltip";
import { part, portalled } from "../../internal/part";

export function TooltipProvider(props: ComponentProps<typeof Primitive.Provider>) {
  return <Primitive.Provider delayDuration={0} {...props} />;
}

export const Tooltip = Primitive.Root;
export const TooltipTrigger = part(Primitive.Trigger, "tooltip-trigger");

const bubble = [
  "z-50 w-fit rounded-md bg-foreground px-2.5 py-1.5 text-xs text-background shadow-md",
  "origin-(--radix-popper-transform-origin) animate-in fade-in zoom-in-96",
];

export const TooltipContent = portalled(
  Primitive.Portal,
  part(Primitive.Content, "tooltip-content", bubble, { sideOffset: 6 }),
);
