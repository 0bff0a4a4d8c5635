import type { ComponentProps } from "react";
import { cva, type VariantProps } from "class-variance-authority";
import * as Primitive from "radix-ui/tabs";
import { part } from "../../internal/part";
import { focusRing, icons } from "../../internal/styles";

export const Tabs = part(Primitive.Root, "tabs", "flex flex-col gap-2 data-vertical:flex-row");

// The list sets the look of the active tab through variables, so that one class on a trigger can override it.
export const tabsListVariants = cva(
  [
    "group/tabs-list inline-flex h-9 w-fit items-center justify-center rounded-lg p-0.75 text-muted-foreground",
    "data-vertical:h-fit data-vertical:flex-col data-vertical:items-stretch",
  ],
  {
    variants: {
      variant: {
        default:
          "bg-muted [--tab-fill:var(--background)] [--tab-shadow:0_1px_3px_#0002] dark:[--tab-fill:var(--input)]",
        line: "gap-1 [--tab-shadow:0_2px_0_currentColor] *:rounded-none data-vertical:[--tab-shadow:2px_0_0_currentColor]",
      },
    },
    defaultVariants: { variant: "default" },
  },
);

const List = part(Primitive.List, "tabs-list");

export function TabsList({
  variant = "default",
  className,
  ...props
}: ComponentProps<typeof List> & VariantProps<typeof tabsListVariants>) {
  return <List data-variant={variant} className={tabsListVariants({ variant, className })} {...props} />;
}

export const TabsTrigger = part(Primitive.Trigger, "tabs-trigger", [
  "relative inline-flex h-full flex-1 items-center justify-center gap-1.5 px-2.5 py-1 whitespace-nowrap",
  "rounded-md text-sm font-medium transition hover:text-foreground disabled:pointer-events-none disabled:opacity-50",
  "data-vertical:justify-start",
  "data-[state=active]:bg-(--tab-fill) data-[state=active]:text-foreground data-[state=active]:shadow-(--tab-shadow)",
  focusRing,
  icons,
]);

export const TabsContent = part(Primitive.Content, "tabs-content", "flex-1 outline-none");
