import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/switch";
import { part } from "../../internal/part";
import { disabledControl, focusRing } from "../../internal/styles";
import { cn } from "../../lib/utils";

const sizes = { sm: "h-4 w-6.5", default: "h-5 w-8.5" };

const Track = part(Primitive.Root, "switch", [
  "peer inline-flex shrink-0 rounded-full p-0.5 transition",
  "data-[state=checked]:bg-primary data-[state=unchecked]:bg-input",
  focusRing,
  disabledControl,
]);

const Thumb = part(Primitive.Thumb, "switch-thumb", [
  "relative left-0 aspect-square h-full rounded-full bg-white shadow-sm transition-all",
  "data-checked:left-full data-checked:-translate-x-full data-checked:bg-primary-foreground",
]);

export function Switch({
  size = "default",
  className,
  ...props
}: ComponentProps<typeof Track> & { size?: keyof typeof sizes }) {
  return (
    <Track data-size={size} className={cn(sizes[size], className)} {...props}>
      <Thumb />
    </Track>
  );
}
