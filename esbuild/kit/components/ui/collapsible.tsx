import * as Primitive from "radix-ui/collapsible";
import { part } from "../../internal/part";

export const Collapsible = part(Primitive.Root, "collapsible");
export const CollapsibleTrigger = part(Primitive.Trigger, "collapsible-trigger");
export const CollapsibleContent = part(Primitive.Content, "collapsible-content");
