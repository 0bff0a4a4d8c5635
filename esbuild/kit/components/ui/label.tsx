import * as Primitive from "radix-ui/label";
import { part } from "../../internal/part";

export const Label = part(Primitive.Root, "label", [
  "flex items-center gap-2 select-none",
  "text-sm leading-none font-medium peer-disabled:opacity-50",
]);
