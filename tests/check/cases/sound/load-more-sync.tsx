import { useEffect, useRef, useState } from "react";
export default function Swatches() {
  const [count, setCount] = useState(40);
  const sentinel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const io = new IntersectionObserver(
      (entries) => {
        if (entries[0].isIntersecting) setCount((c) => c + 40);
      },
      { rootMargin: "200px" },
    );
    io.observe(sentinel.current!);
    return () => io.disconnect();
  }, [count]);
  return (
    <div className="grid grid-cols-4 gap-2 p-4">
      {Array.from({ length: count }, (_, i) => (
        <div key={i} className="h-32 rounded p-2" style={{ background: `hsl(${i * 7} 70% 80%)` }}>
          Hue {(i * 7) % 360}
        </div>
      ))}
      <div ref={sentinel} className="col-span-4 h-px" />
    </div>
  );
}
