import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/scroll-area";
import { part } from "../../internal/part";
import { focusableWhileScrollable } from "../../internal/scrolling";
import { focusRing } from "../../internal/styles";

const Root = part(Primitive.Root, "scroll-area", "relative");

const Viewport = part(Primitive.Viewport, "scroll-area-viewport", ["size-full rounded-[inherit]", focusRing]);

const Bar = part(Primitive.Scrollbar, "scroll-area-scrollbar", [
  "flex touch-none p-0.5 select-none",
  "data-horizontal:h-2.5 data-horizontal:flex-col data-vertical:w-2.5",
]);

export function ScrollArea({ children, ...props }: ComponentProps<typeof Root>) {
  return (
    <Root {...props}>
      <Viewport ref={focusableWhileScrollable}>{children}</Viewport>
      <ScrollBar />
      <Primitive.Corner />
    </Root>
  );
}

export function ScrollBar(props: ComponentProps<typeof Bar>) {
  return (
    <Bar {...props}>
      <Primitive.Thumb data-slot="scroll-area-thumb" className="flex-1 rounded-full bg-foreground/20" />
    </Bar>
  );
}
