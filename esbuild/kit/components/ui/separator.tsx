import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/separator";
import { cn } from "../../lib/utils";

export function Separator({ className, ...props }: ComponentProps<typeof Primitive.Root>) {
  const shape = props.orientation === "vertical" ? "h-full w-px" : "h-px w-full";
  return (
    <Primitive.Root
      data-slot="separator"
      decorative
      {...props}
      className={cn(shape, "shrink-0 bg-border", className)}
    />
  );
}
