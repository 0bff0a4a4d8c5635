import * as Primitive from "radix-ui/context-menu";
import { menuPanel, menuRows } from "../../internal/menu";
import { part, portalled } from "../../internal/part";

export const ContextMenu = Primitive.Root;
export const ContextMenuTrigger = part(Primitive.Trigger, "context-menu-trigger");
export const ContextMenuPortal = Primitive.Portal;
export const ContextMenuSub = Primitive.Sub;
export const ContextMenuGroup = part(Primitive.Group, "context-menu-group");
export const ContextMenuRadioGroup = part(Primitive.RadioGroup, "context-menu-radio-group");
export const ContextMenuSubContent = part(Primitive.SubContent, "context-menu-sub-content", menuPanel);

export const ContextMenuContent = portalled(
  Primitive.Portal,
  part(Primitive.Content, "context-menu-content", menuPanel),
);

export const {
  Item: ContextMenuItem,
  CheckboxItem: ContextMenuCheckboxItem,
  RadioItem: ContextMenuRadioItem,
  SubTrigger: ContextMenuSubTrigger,
  Label: ContextMenuLabel,
  Separator: ContextMenuSeparator,
  Shortcut: ContextMenuShortcut,
} = menuRows(Primitive, "context-menu");
