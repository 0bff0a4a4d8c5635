import type { ComponentProps } from "react";
import * as Primitive from "radix-ui/radio-group";
import { part } from "../../internal/part";
import { choiceBox } from "../../internal/styles";

export const RadioGroup = part(Primitive.Root, "radio-group", "grid gap-3");

const Ring = part(Primitive.Item, "radio-group-item", [choiceBox, "rounded-full text-primary"]);

export function RadioGroupItem(props: ComponentProps<typeof Ring>) {
  return (
    <Ring {...props}>
      <Primitive.Indicator data-slot="radio-group-indicator" className="m-auto block size-2 rounded-full bg-current" />
    </Ring>
  );
}
