import * as Primitive from "radix-ui/menubar";
import { menuPanel, menuRows } from "../../internal/menu";
import { part, portalled } from "../../internal/part";

export const Menubar = part(
  Primitive.Root,
  "menubar",
  "flex h-9 items-center gap-1 rounded-lg border bg-background p-1",
);

export const MenubarTrigger = part(Primitive.Trigger, "menubar-trigger", [
  "flex items-center rounded-sm px-2.5 py-0.75 text-sm font-medium outline-none select-none",
  "hover:bg-accent focus:bg-accent data-[state=open]:bg-accent",
]);

export const MenubarMenu = Primitive.Menu;
export const MenubarPortal = Primitive.Portal;
export const MenubarSub = Primitive.Sub;
export const MenubarGroup = part(Primitive.Group, "menubar-group");
export const MenubarRadioGroup = part(Primitive.RadioGroup, "menubar-radio-group");
export const MenubarSubContent = part(Primitive.SubContent, "menubar-sub-content", menuPanel);

export const MenubarContent = portalled(
  Primitive.Portal,
  part(Primitive.Content, "menubar-content", [menuPanel, "min-w-48"], { alignOffset: -4, sideOffset: 8 }),
);

export const {
  Item: MenubarItem,
  CheckboxItem: MenubarCheckboxItem,
  RadioItem: MenubarRadioItem,
  SubTrigger: MenubarSubTrigger,
  Label: MenubarLabel,
  Separator: MenubarSeparator,
  Shortcut: MenubarShortcut,
} = menuRows(Primitive, "menubar");
