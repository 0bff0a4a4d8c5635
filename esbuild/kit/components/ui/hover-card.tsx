import * as Primitive from "radix-ui/hover-card";
import { part, portalled } from "../../internal/part";
import { floatingPanel } from "../../internal/styles";

export const HoverCard = Primitive.Root;
export const HoverCardTrigger = part(Primitive.Trigger, "hover-card-trigger");

export const HoverCardContent = portalled(
  Primitive.Portal,
  part(Primitive.Content, "hover-card-content", [floatingPanel, "w-64 p-4"], { sideOffset: 6 }),
);
