import { useEffect, useEffectEvent, useState, type ComponentProps } from "react";
import { useSearchParams } from "wouter";

const TYPING_PAUSE_MS = 250;

/** When the typing pauses, its words become the address's `q`, and the list goes back to its first page. */
export function SearchBox(input: ComponentProps<"input">) {
  const [params, setParams] = useSearchParams();
  const [typed, setTyped] = useState<string>();
  const search = useEffectEvent((q: string) => {
    const kept = [...params].filter(([name]) => name !== "q" && name !== "page");
    setParams(q ? [...kept, ["q", q]] : kept, { replace: true });
    setTyped(undefined);
  });
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => search(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      aria-label="Search"
      value={typed ?? params.get("q") ?? ""}
      onChange={(event) => setTyped(event.target.value)}
      {...input}
    />
  );
}
