import type { ComponentProps, JSX } from "react";
import * as Primitive from "radix-ui/popover";
import { part, portalled } from "../../internal/part";
import { floatingPanel } from "../../internal/styles";

export const Popover = Primitive.Root;
export const PopoverTrigger = part(Primitive.Trigger, "popover-trigger");
export const PopoverAnchor = part(Primitive.Anchor, "popover-anchor");
export const PopoverHeader = part("div", "popover-header", "grid gap-1 text-sm");
export const PopoverTitle: (props: ComponentProps<"h2">) => JSX.Element = part("div", "popover-title", "font-semibold");
export const PopoverDescription = part("p", "popover-description", "text-muted-foreground");

export const PopoverContent = portalled(
  Primitive.Portal,
  part(Primitive.Content, "popover-content", [floatingPanel, "w-72 p-4"], { sideOffset: 6, "aria-label": "Popover" }),
);
