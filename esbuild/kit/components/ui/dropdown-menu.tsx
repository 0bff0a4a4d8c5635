import * as Primitive from "radix-ui/dropdown-menu";
import { menuPanel, menuRows } from "../../internal/menu";
import { part, portalled } from "../../internal/part";

export const DropdownMenu = Primitive.Root;
export const DropdownMenuTrigger = part(Primitive.Trigger, "dropdown-menu-trigger");
export const DropdownMenuPortal = Primitive.Portal;
export const DropdownMenuSub = Primitive.Sub;
export const DropdownMenuGroup = part(Primitive.Group, "dropdown-menu-group");
export const DropdownMenuRadioGroup = part(Primitive.RadioGroup, "dropdown-menu-radio-group");
export const DropdownMenuSubContent = part(Primitive.SubContent, "dropdown-menu-sub-content", menuPanel);

export const DropdownMenuContent = portalled(
  Primitive.Portal,
  part(Primitive.Content, "dropdown-menu-content", menuPanel, { sideOffset: 6 }),
);

export const {
  Item: DropdownMenuItem,
  CheckboxItem: DropdownMenuCheckboxItem,
  RadioItem: DropdownMenuRadioItem,
  SubTrigger: DropdownMenuSubTrigger,
  Label: DropdownMenuLabel,
  Separator: DropdownMenuSeparator,
  Shortcut: DropdownMenuShortcut,
} = menuRows(Primitive, "dropdown-menu");
