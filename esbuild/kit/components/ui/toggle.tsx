import type { ComponentProps } from "react";
import { cva, type VariantProps } from "class-variance-authority";
import * as Primitive from "radix-ui/toggle";
import { part } from "../../internal/part";
import { disabledControl, focusRing, icons } from "../../internal/styles";

export const toggleVariants = cva(
  [
    "inline-flex items-center justify-center gap-2 rounded-md text-sm font-medium whitespace-nowrap transition",
    "hover:bg-accent/60 data-[state=on]:bg-accent data-[state=on]:text-accent-foreground",
    focusRing,
    disabledControl,
    icons,
  ],
  {
    variants: {
      variant: { default: "", outline: "border border-input shadow-xs" },
      size: { sm: "h-8 min-w-8 px-1.5", default: "h-9 min-w-9 px-2", lg: "h-10 min-w-10 px-2.5" },
    },
    defaultVariants: { variant: "default", size: "default" },
  },
);

const Root = part(Primitive.Root, "toggle");

export function Toggle({
  variant,
  size,
  className,
  ...props
}: ComponentProps<typeof Root> & VariantProps<typeof toggleVariants>) {
  return <Root className={toggleVariants({ variant, size, className })} {...props} />;
}
