import type { ComponentProps } from "react";
import { Check, ChevronDown, ChevronUp } from "lucide-react";
import * as Primitive from "radix-ui/select";
import { part } from "../../internal/part";
import { fieldBox, floatingPanel, icons, optionRow, optionSeparator, selectHeights } from "../../internal/styles";
import { cn } from "../../lib/utils";

export const Select = Primitive.Root;
export const SelectGroup = part(Primitive.Group, "select-group");
export const SelectValue = part(Primitive.Value, "select-value");
export const SelectLabel = part(
  Primitive.Label,
  "select-label",
  "px-2 py-1.5 text-xs font-medium text-muted-foreground",
);
export const SelectSeparator = part(Primitive.Separator, "select-separator", optionSeparator);

const Trigger = part(Primitive.Trigger, "select-trigger", [
  fieldBox,
  icons,
  "flex w-fit items-center justify-between gap-2 px-3 text-sm whitespace-nowrap data-placeholder:text-muted-foreground",
  // Radix drops a class given to the value, so it is styled from here.
  "*:data-[slot=select-value]:flex *:data-[slot=select-value]:items-center *:data-[slot=select-value]:gap-2",
  "*:data-[slot=select-value]:overflow-hidden",
]);

export function SelectTrigger({
  size = "default",
  className,
  children,
  ...props
}: ComponentProps<typeof Trigger> & { size?: keyof typeof selectHeights }) {
  return (
    <Trigger data-size={size} className={cn(selectHeights[size], className)} {...props}>
      {children}
      <ChevronDown className="opacity-60" />
    </Trigger>
  );
}

const Panel = part(Primitive.Content, "select-content", [floatingPanel, "relative min-w-32 overflow-hidden"], {
  align: "center",
  sideOffset: 4,
});

export function SelectContent({ className, children, ...props }: ComponentProps<typeof Panel>) {
  const besideTrigger = "max-h-(--radix-popper-available-height) min-w-(--radix-popper-anchor-width)";
  return (
    <Primitive.Portal>
      <Panel className={cn(props.position === "popper" && besideTrigger, className)} {...props}>
        <SelectScrollUpButton />
        <Primitive.Viewport className="p-1">{children}</Primitive.Viewport>
        <SelectScrollDownButton />
      </Panel>
    </Primitive.Portal>
  );
}

const Option = part(Primitive.Item, "select-item", [
  optionRow,
  "pr-8 [&>span]:flex [&>span]:items-center [&>span]:gap-2",
]);

export function SelectItem({ children, ...props }: ComponentProps<typeof Option>) {
  return (
    <Option {...props}>
      <Primitive.ItemText>{children}</Primitive.ItemText>
      <Primitive.ItemIndicator className="absolute right-2">
        <Check className="text-current" />
      </Primitive.ItemIndicator>
    </Option>
  );
}

const scrollButton = "grid place-items-center py-1 text-muted-foreground";

export const SelectScrollUpButton = part(Primitive.ScrollUpButton, "select-scroll-up-button", scrollButton, {
  children: <ChevronUp className="size-4" />,
});

export const SelectScrollDownButton = part(Primitive.ScrollDownButton, "select-scroll-down-button", scrollButton, {
  children: <ChevronDown className="size-4" />,
});
