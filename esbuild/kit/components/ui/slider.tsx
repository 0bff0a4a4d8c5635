import { useEffect, useState, type ComponentProps } from "react";
import * as Primitive from "radix-ui/slider";
import { part } from "../../internal/part";
import { focusRing } from "../../internal/styles";

const Root = part(Primitive.Root, "slider", [
  "relative flex w-full touch-none items-center select-none data-disabled:opacity-50",
  "data-vertical:h-full data-vertical:min-h-40 data-vertical:w-auto data-vertical:flex-col",
]);

const Track = part(Primitive.Track, "slider-track", [
  "relative grow overflow-hidden rounded-full bg-primary/15",
  "data-horizontal:h-1.5 data-vertical:w-1.5",
]);

const Range = part(Primitive.Range, "slider-range", "absolute bg-primary data-horizontal:h-full data-vertical:w-full");

const Thumb = part(Primitive.Thumb, "slider-thumb", [
  "block size-4 rounded-full border-2 border-primary bg-background shadow-sm transition-shadow",
  focusRing,
]);

/** The text of `<label for={id}>`. Browsers do not apply it, since a slider is no native control. */
function useLabelText(id: string | undefined) {
  const [text, setText] = useState<string>();
  /* oxlint-disable react/set-state-in-effect, react-hooks/exhaustive-deps -- the label is in the page only after a render */
  useEffect(() => {
    if (id) setText(document.querySelector(`label[for="${CSS.escape(id)}"]`)?.textContent ?? undefined);
  });
  /* oxlint-enable */
  return text;
}

export function Slider({ "aria-label": label, "aria-labelledby": labelledBy, ...props }: ComponentProps<typeof Root>) {
  const labelText = useLabelText(props.id);
  const thumbs = [props.value, props.defaultValue].find(Array.isArray) ?? [props.min];
  return (
    <Root {...props}>
      <Track>
        <Range />
      </Track>
      {thumbs.map((_, index) => (
        <Thumb key={index} aria-label={label ?? labelText} aria-labelledby={labelledBy} />
      ))}
    </Root>
  );
}
