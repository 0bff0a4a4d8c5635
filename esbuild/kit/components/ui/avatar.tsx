import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/avatar";
import { part } from "../../internal/part";
import { cn } from "../../lib/utils";

const sizes = { sm: "size-6", default: "size-8", lg: "size-10" };

const Root = part(Primitive.Root, "avatar", [
  "group/avatar relative flex shrink-0 overflow-hidden rounded-full select-none",
  "has-data-[slot=avatar-badge]:overflow-visible",
]);

export function Avatar({
  size = "default",
  className,
  ...props
}: ComponentProps<typeof Root> & { size?: keyof typeof sizes }) {
  return <Root data-size={size} className={cn(sizes[size], className)} {...props} />;
}

export const AvatarImage = part(Primitive.Image, "avatar-image", "size-full rounded-[inherit] object-cover");

export const AvatarFallback = part(Primitive.Fallback, "avatar-fallback", [
  "flex size-full items-center justify-center overflow-hidden rounded-[inherit]",
  "bg-muted text-sm text-muted-foreground group-data-[size=sm]/avatar:text-xs",
]);

export const AvatarBadge = part("span", "avatar-badge", [
  "absolute right-0 bottom-0 z-10 grid size-[30%] place-items-center rounded-full",
  "bg-primary text-primary-foreground ring-2 ring-background [&>svg]:size-3/4",
]);

export const AvatarGroup = part("div", "avatar-group", "group/avatars flex -space-x-2 *:ring-2 *:ring-background");

export const AvatarGroupCount = part("div", "avatar-group-count", [
  "relative grid size-8 shrink-0 place-items-center rounded-full bg-muted text-xs text-muted-foreground [&>svg]:size-1/2",
  "group-has-data-[size=lg]/avatars:size-10 group-has-data-[size=sm]/avatars:size-6",
]);
