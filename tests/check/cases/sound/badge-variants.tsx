import * as React from "react";
import { cva, type VariantProps } from "class-variance-authority";
import { twMerge } from "tailwind-merge";
const pill = cva("inline-flex items-center rounded-full font-medium ring-1 ring-inset", {
  variants: {
    tone: { success: "bg-green-50 text-green-700 ring-green-600/20", danger: "bg-red-50 text-red-700 ring-red-600/10" },
    size: { sm: "px-2 py-0.5 text-xs", lg: "px-3 py-1 text-sm" },
  },
  defaultVariants: { tone: "success", size: "sm" },
});
export interface PillProps extends React.HTMLAttributes<HTMLSpanElement>, VariantProps<typeof pill> {}
const Pill = React.forwardRef<HTMLSpanElement, PillProps>(({ className, tone, size, ...props }, ref) => (
  <span ref={ref} className={twMerge(pill({ tone, size }), className)} {...props} />
));
export default function Showcase() {
  return (
    <div className="flex flex-wrap gap-x-3 p-6 *:shadow-xs">
      <Pill>Paid</Pill>
      <Pill tone="danger" size="lg" className="uppercase tracking-widest">
        Overdue
      </Pill>
    </div>
  );
}
