import { useQuery } from "@tanstack/react-query";
import { useEffect, useLayoutEffect, useRef, useState } from "react";

/** A large part of the viewer, once it has loaded. React's `lazy` would hold it back for 300 ms. */
export function useModule<Module>(name: string, load: () => Promise<Module>) {
  const options = { staleTime: Infinity, gcTime: Infinity, structuralSharing: false, throwOnError: true };
  return useQuery({ queryKey: ["module", name], queryFn: load, ...options }).data;
}

/** The value once it has stood still for a while. */
export function useSettled<Value>(value: Value, ms: number) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

/** Props for a scrolling element that keeps its end in view while `growing`, unless the reader has scrolled up. */
export function useTail<Box extends HTMLElement>(growing: boolean, opensAtEnd = false) {
  const ref = useRef<Box>(null);
  const grew = useRef(opensAtEnd);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    // The last piece may come in the same render as the news that it is the last.
    if ((growing || grew.current) && atEnd.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
    grew.current = growing;
  });
  function onScroll() {
    const box = ref.current!;
    atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  }
  return { ref, onScroll };
}

export function useSize<Box extends HTMLElement>() {
  const ref = useRef<Box>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = ref.current!;
    const observer = new ResizeObserver(() => setSize({ width: box.offsetWidth, height: box.offsetHeight }));
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}
