import { useEffect, useRef } from "react";
export default function Glow() {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const ctx = ref.current!.getContext("2d")!;
    const colour = `hsl(${200}, 80%, 60%)`;
    const id = requestAnimationFrame(() => {
      const g = ctx.createRadialGradient(50, 50, 0, 50, 50, 50);
      g.addColorStop(0, colour + "80");
      ctx.fillStyle = g;
      ctx.fillRect(0, 0, 100, 100);
    });
    return () => cancelAnimationFrame(id);
  }, []);
  return <canvas ref={ref} />;
}
