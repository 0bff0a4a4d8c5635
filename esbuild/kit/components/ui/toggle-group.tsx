import { createContext, useContext, type ComponentProps } from "react";
import type { VariantProps } from "class-variance-authority";
import * as Primitive from "radix-ui/toggle-group";
import { part } from "../../internal/part";
import { cn } from "../../lib/utils";
import { toggleVariants } from "./toggle";

type Look = VariantProps<typeof toggleVariants>;
type GroupLook = Look & { spacing?: number };

const Group = createContext<GroupLook>({});

const Root = part(Primitive.Root, "toggle-group", "flex w-fit items-center gap-[calc(var(--gap)*0.25rem)] rounded-md");

export function ToggleGroup({ variant, size, spacing = 0, style, ...props }: ComponentProps<typeof Root> & GroupLook) {
  const withGap = { "--gap": spacing, ...style };
  return (
    <Group value={{ variant, size, spacing }}>
      <Root data-variant={variant} data-size={size} data-spacing={spacing} style={withGap} {...props} />
    </Group>
  );
}

const Item = part(Primitive.Item, "toggle-group-item");

const joined = "not-first:rounded-l-none not-first:border-l-0 not-last:rounded-r-none";

export function ToggleGroupItem({ variant, size, className, ...props }: ComponentProps<typeof Item> & Look) {
  const group = useContext(Group);
  const look = toggleVariants({ variant: group.variant ?? variant, size: group.size ?? size });
  return (
    <Item className={cn(look, "shrink-0 px-3 focus-visible:z-10", !group.spacing && joined, className)} {...props} />
  );
}
