import type { ComponentProps } from "react";
import { Check, ChevronRight } from "lucide-react";
import type * as DropdownMenu from "radix-ui/dropdown-menu";
import { cn } from "../lib/utils";
import { part } from "./part";
import { floatingPanel, optionRow, optionSeparator, shortcut } from "./styles";

type Rows = "Item" | "CheckboxItem" | "RadioItem" | "ItemIndicator" | "SubTrigger" | "Label" | "Separator";
type Primitives = Pick<typeof DropdownMenu, Rows>;
type Props<Name extends Rows> = ComponentProps<Primitives[Name]>;
type Inset = { inset?: boolean };

export const menuPanel = [floatingPanel, "max-h-(--radix-popper-available-height) min-w-32 overflow-y-auto p-1"];

const destructiveRow = [
  "text-destructive focus:bg-destructive/8 focus:text-destructive",
  "[&_svg:not([class*=text-])]:text-destructive",
];

/** The rows of a dropdown menu, context menu or menu bar. Radix gives all three the same props. */
export function menuRows(Menu: Primitives, slot: string) {
  const PlainItem = part(Menu.Item, `${slot}-item`, optionRow);
  const PlainCheckbox = part(Menu.CheckboxItem, `${slot}-checkbox-item`, [optionRow, "pl-8"]);
  const PlainRadio = part(Menu.RadioItem, `${slot}-radio-item`, [optionRow, "pl-8"]);
  const PlainSubTrigger = part(Menu.SubTrigger, `${slot}-sub-trigger`, [optionRow, "data-[state=open]:bg-accent"]);
  const PlainLabel = part(Menu.Label, `${slot}-label`, "px-2 py-1.5 text-sm font-semibold");
  const Mark = part(Menu.ItemIndicator, `${slot}-indicator`, "absolute left-2 grid size-4 place-items-center");

  return {
    Item({
      inset,
      variant = "default",
      className,
      ...props
    }: Props<"Item"> & Inset & { variant?: "default" | "destructive" }) {
      const classes = cn(inset && "pl-8", variant === "destructive" && destructiveRow, className);
      return <PlainItem data-inset={inset} data-variant={variant} className={classes} {...props} />;
    },
    CheckboxItem({ children, ...props }: Props<"CheckboxItem">) {
      return (
        <PlainCheckbox {...props}>
          <Mark>
            <Check className="text-current" />
          </Mark>
          {children}
        </PlainCheckbox>
      );
    },
    RadioItem({ children, ...props }: Props<"RadioItem">) {
      return (
        <PlainRadio {...props}>
          <Mark>
            <span className="size-1.5 rounded-full bg-current" />
          </Mark>
          {children}
        </PlainRadio>
      );
    },
    SubTrigger({ inset, className, children, ...props }: Props<"SubTrigger"> & Inset) {
      return (
        <PlainSubTrigger data-inset={inset} className={cn(inset && "pl-8", className)} {...props}>
          {children}
          <ChevronRight className="ml-auto" />
        </PlainSubTrigger>
      );
    },
    Label({ inset, className, ...props }: Props<"Label"> & Inset) {
      return <PlainLabel data-inset={inset} className={cn(inset && "pl-8", className)} {...props} />;
    },
    Separator: part(Menu.Separator, `${slot}-separator`, optionSeparator),
    Shortcut: part("span", `${slot}-shortcut`, shortcut),
  };
}
