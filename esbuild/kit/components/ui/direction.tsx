import type { ComponentProps } from "react";
import * as Direction from "radix-ui/direction";

type Props = ComponentProps<typeof Direction.Provider>;

export function DirectionProvider({ dir, direction = dir, children }: Props & { direction?: Props["dir"] }) {
  return <Direction.Provider dir={direction}>{children}</Direction.Provider>;
}

export const useDirection = Direction.useDirection;
