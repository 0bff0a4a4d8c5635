import { createContext, useContext, useId, type ComponentProps } from "react";
import * as Slot from "radix-ui/slot";
import { Controller, FormProvider, useFormContext, useFormState } from "react-hook-form";
import type { ControllerProps, FieldPath, FieldValues } from "react-hook-form";
import { part } from "../../internal/part";
import { mutedText } from "../../internal/styles";
import { Label } from "./label";

// As in shadcn/ui, a part works outside a FormField or a FormItem, and crashes only outside a Form.
const FieldName = createContext("");
const ItemId = createContext("");

export const Form = FormProvider;

export function FormField<Values extends FieldValues = FieldValues, Name extends FieldPath<Values> = FieldPath<Values>>(
  props: ControllerProps<Values, Name>,
) {
  return (
    <FieldName value={props.name}>
      <Controller {...props} />
    </FieldName>
  );
}

export function useFormField() {
  const name = useContext(FieldName);
  const id = useContext(ItemId);
  const form = useFormContext();
  if (!form) throw new Error("A form's parts must be used within a <Form {...form}>.");
  return {
    ...form.getFieldState(name, useFormState({ name })),
    id,
    name,
    formItemId: `${id}-form-item`,
    formDescriptionId: `${id}-form-item-description`,
    formMessageId: `${id}-form-item-message`,
  };
}

const Item = part("div", "form-item", "grid gap-2");
const Caption = part(Label, "form-label", "data-[error=true]:text-destructive");
const Description = part("p", "form-description", mutedText);
const Message = part("p", "form-message", "text-sm text-destructive");

export function FormItem(props: ComponentProps<"div">) {
  return (
    <ItemId value={useId()}>
      <Item {...props} />
    </ItemId>
  );
}

export function FormLabel(props: ComponentProps<typeof Label>) {
  const field = useFormField();
  return <Caption data-error={Boolean(field.error)} htmlFor={field.formItemId} {...props} />;
}

export function FormControl(props: ComponentProps<typeof Slot.Root>) {
  const field = useFormField();
  const notes = field.error ? [field.formDescriptionId, field.formMessageId] : [field.formDescriptionId];
  return (
    <Slot.Root
      data-slot="form-control"
      id={field.formItemId}
      aria-describedby={notes.join(" ")}
      aria-invalid={Boolean(field.error)}
      {...props}
    />
  );
}

export function FormDescription(props: ComponentProps<"p">) {
  return <Description id={useFormField().formDescriptionId} {...props} />;
}

export function FormMessage({ children, ...props }: ComponentProps<"p">) {
  const field = useFormField();
  const text = field.error ? field.error.message : children;
  return text ? (
    <Message id={field.formMessageId} {...props}>
      {text}
    </Message>
  ) : null;
}
