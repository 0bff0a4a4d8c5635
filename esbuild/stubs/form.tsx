// next/form.
import type { ComponentProps } from "react";

type Props = ComponentProps<"form"> & { replace?: boolean; scroll?: boolean; prefetch?: boolean };

export default function Form({ replace: _replace, scroll: _scroll, prefetch: _prefetch, ...props }: Props) {
  return <form {...props} />;
}
