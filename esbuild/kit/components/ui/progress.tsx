import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/progress";
import { part } from "../../internal/part";

const Track = part(Primitive.Root, "progress", "relative h-2 w-full overflow-hidden rounded-full bg-primary/15");

/** As in shadcn/ui, `value` is a percentage whatever `max` is, and one out of range is no error. */
export function Progress({ value, ...props }: ComponentProps<typeof Track>) {
  const percent = Math.min(100, Math.max(0, value || 0));
  return (
    <Track aria-valuenow={value == null ? undefined : percent} {...props}>
      <Primitive.Indicator
        data-slot="progress-indicator"
        className="size-full rounded-[inherit] bg-primary transition-transform"
        style={{ transform: `translateX(${percent - 100}%)` }}
      />
    </Track>
  );
}
