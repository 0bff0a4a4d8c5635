import { createContext, useContext, type ComponentProps } from "react";
import { cva } from "class-variance-authority";
import { ChevronDown } from "lucide-react";
import * as Primitive from "radix-ui/navigation-menu";
import { part } from "../../internal/part";
import { disabledControl, fadeInOut, focusRing, icons, popInOut, popoverSurface } from "../../internal/styles";
import { cn } from "../../lib/utils";

const HasViewport = createContext(true);

const Root = part(
  Primitive.Root,
  "navigation-menu",
  "group/navigation-menu relative flex max-w-max flex-1 items-center justify-center",
);

export function NavigationMenu({
  viewport = true,
  children,
  ...props
}: ComponentProps<typeof Root> & { viewport?: boolean }) {
  return (
    <HasViewport value={viewport}>
      <Root data-viewport={viewport} {...props}>
        {children}
        {viewport && <NavigationMenuViewport />}
      </Root>
    </HasViewport>
  );
}

export const NavigationMenuList = part(
  Primitive.List,
  "navigation-menu-list",
  "flex flex-1 items-center justify-center gap-1",
);

export const NavigationMenuItem = part(Primitive.Item, "navigation-menu-item", "relative");

const highlight = "transition hover:bg-accent hover:text-accent-foreground";

export const navigationMenuTriggerStyle = cva([
  "group inline-flex h-9 w-max items-center justify-center rounded-md px-4 py-2 text-sm font-medium",
  "data-[state=open]:bg-accent",
  highlight,
  focusRing,
  disabledControl,
]);

const Trigger = part(Primitive.Trigger, "navigation-menu-trigger", navigationMenuTriggerStyle());

export function NavigationMenuTrigger({ children, ...props }: ComponentProps<typeof Trigger>) {
  return (
    <Trigger {...props}>
      {children}
      <ChevronDown className="ml-1 size-3.5 opacity-60 transition-transform group-data-open:rotate-180" />
    </Trigger>
  );
}

const Content = part(Primitive.Content, "navigation-menu-content", [
  "top-0 left-0 w-full p-2 md:absolute md:w-auto",
  fadeInOut,
]);

/** Without a viewport to appear in, the content draws its own panel. */
export function NavigationMenuContent({ className, ...props }: ComponentProps<typeof Content>) {
  const panel = !useContext(HasViewport) && [popoverSurface, "top-full z-50 mt-1.5"];
  return <Content className={cn(panel, className)} {...props} />;
}

const Viewport = part(Primitive.Viewport, "navigation-menu-viewport", [
  "relative mt-1.5 box-content h-(--radix-navigation-menu-viewport-height) origin-top overflow-hidden",
  "w-full md:w-(--radix-navigation-menu-viewport-width)",
  popoverSurface,
  popInOut,
]);

export function NavigationMenuViewport(props: ComponentProps<typeof Viewport>) {
  return (
    <div className="absolute top-full left-0 z-50 flex">
      <Viewport {...props} />
    </div>
  );
}

export const NavigationMenuLink = part(Primitive.Link, "navigation-menu-link", [
  "flex flex-col gap-1 rounded-md p-2 text-sm data-active:bg-accent",
  highlight,
  focusRing,
  icons,
]);

export const NavigationMenuIndicator = part(
  Primitive.Indicator,
  "navigation-menu-indicator",
  "top-full h-0.5 rounded-full bg-primary transition-transform",
);
