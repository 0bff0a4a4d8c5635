import type { ComponentProps } from "react";
import { Check, Minus } from "lucide-react";
import * as Primitive from "radix-ui/checkbox";
import { part } from "../../internal/part";
import { choiceBox } from "../../internal/styles";

const Box = part(Primitive.Root, "checkbox", [
  choiceBox,
  "rounded-[0.25rem] data-[state=checked]:bg-primary data-[state=checked]:text-primary-foreground",
]);

export function Checkbox(props: ComponentProps<typeof Box>) {
  return (
    <Box {...props}>
      <Primitive.Indicator data-slot="checkbox-indicator" className="group/tick grid place-items-center">
        <Check strokeWidth={3} className="hidden size-3 group-data-checked/tick:block" />
        <Minus strokeWidth={3} className="size-3 group-data-checked/tick:hidden" />
      </Primitive.Indicator>
    </Box>
  );
}
