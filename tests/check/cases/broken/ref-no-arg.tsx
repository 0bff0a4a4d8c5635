import { useEffect, useRef, useState } from "react";
export default function Stopwatch() {
  const frame = useRef<number>();
  const [ms, setMs] = useState(0);
  useEffect(() => {
    const tick = (t: number) => {
      setMs(t);
      frame.current = requestAnimationFrame(tick);
    };
    frame.current = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(frame.current!);
  }, []);
  return <p>{(ms / 1000).toFixed(1)}</p>;
}
