import type { ComponentProps, JSX, JSXElementConstructor, ReactNode } from "react";
import * as Slot from "radix-ui/slot";
import type { ClassValue } from "clsx";
import { cn } from "../lib/utils";

// Not React's ElementType, which makes the type checker walk the props of every HTML tag.
type Base = keyof JSX.IntrinsicElements | JSXElementConstructor<any>;
type Untyped = JSXElementConstructor<Record<string, unknown>>;

export type AsChild = { asChild?: boolean };

/**
 * A component that takes the props of `base`, and adds default props and classes that its user can override.
 * `slot` becomes `data-slot`, by which users' selectors find a part.
 */
export function part<B extends Base>(
  base: B,
  slot: string,
  classes?: ClassValue,
  defaults?: Partial<ComponentProps<B>>,
): (props: ComponentProps<B>) => JSX.Element {
  const Element = base as Untyped;
  function Part({ className, ...props }: { className?: string }) {
    return <Element data-slot={slot} {...defaults} {...props} className={cn(classes, className) || undefined} />;
  }
  Part.displayName = slot.replace(/(?:^|-)(\w)/g, (_, initial: string) => initial.toUpperCase());
  return Part as (props: ComponentProps<B>) => JSX.Element;
}

/** A `part` for an HTML tag that also takes `asChild`, to lend its props to its only child instead. */
export function slottable<Tag extends keyof JSX.IntrinsicElements>(
  tag: Tag,
  slot: string,
  classes?: ClassValue,
): (props: ComponentProps<Tag> & AsChild) => JSX.Element {
  function TagOrChild({ asChild, ...props }: AsChild) {
    const Element = (asChild ? Slot.Root : tag) as Untyped;
    return <Element {...props} />;
  }
  return part(TagOrChild, slot, classes);
}

/** `Content`, rendered at the end of the body so that no ancestor clips it. */
export function portalled<Props extends object>(
  Portal: JSXElementConstructor<{ children: ReactNode }>,
  Content: (props: Props) => JSX.Element,
): (props: Props) => JSX.Element {
  return (props) => (
    <Portal>
      <Content {...props} />
    </Portal>
  );
}
