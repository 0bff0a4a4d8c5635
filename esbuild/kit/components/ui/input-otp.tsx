import { useContext, type ComponentProps } from "react";
import { OTPInput, OTPInputContext } from "input-otp";
import { MinusIcon } from "lucide-react";
import { part } from "../../internal/part";
import { cn } from "../../lib/utils";

export function InputOTP({ className, containerClassName, ...props }: ComponentProps<typeof OTPInput>) {
  return (
    <OTPInput
      data-slot="input-otp"
      {...props}
      className={cn("disabled:cursor-not-allowed", className)}
      containerClassName={cn("flex items-center gap-2 has-disabled:opacity-50", containerClassName)}
    />
  );
}

export const InputOTPGroup = part("div", "input-otp-group", "flex items-center -space-x-px");

export const InputOTPSeparator = part("div", "input-otp-separator", undefined, {
  role: "separator",
  children: <MinusIcon />,
});

const Cell = part("div", "input-otp-slot", [
  "relative grid size-9 place-items-center border border-input text-sm shadow-xs dark:bg-input/30",
  "first:rounded-s-md last:rounded-e-md aria-invalid:border-destructive",
  "data-[active=true]:z-10 data-[active=true]:border-ring data-[active=true]:ring-3 data-[active=true]:ring-ring/50",
]);

export function InputOTPSlot({ index, ...props }: ComponentProps<"div"> & { index: number }) {
  const slot = useContext(OTPInputContext).slots[index];
  return (
    <Cell data-active={slot?.isActive} {...props}>
      {slot?.hasFakeCaret ? <span className="h-4 w-px animate-caret-blink bg-foreground" /> : slot?.char}
    </Cell>
  );
}
