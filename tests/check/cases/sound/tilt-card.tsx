import { motion, useMotionValue, useSpring, useTransform, useMotionTemplate } from "framer-motion";
import type { MouseEvent } from "react";
export default function TiltCard() {
  const x = useMotionValue(0),
    y = useMotionValue(0);
  const rotateX = useSpring(useTransform(y, [-0.5, 0.5], [12, -12]));
  const rotateY = useSpring(useTransform(x, [-0.5, 0.5], [-12, 12]));
  const glow = useMotionTemplate`radial-gradient(circle at ${useTransform(x, (v) => v * 100 + 50)}% 50%, #fff4, transparent)`;
  const move = (e: MouseEvent<HTMLDivElement>) => {
    const r = e.currentTarget.getBoundingClientRect();
    x.set((e.clientX - r.left) / r.width - 0.5);
    y.set((e.clientY - r.top) / r.height - 0.5);
  };
  return (
    <div className="grid h-screen place-content-center bg-neutral-950 [perspective:1000px]">
      <motion.div
        onMouseMove={move}
        onMouseLeave={() => {
          x.set(0);
          y.set(0);
        }}
        style={{ rotateX, rotateY, transformStyle: "preserve-3d" }}
        className="relative h-96 w-72 rounded-xl bg-linear-to-br from-indigo-400 via-40% to-violet-600 shadow-2xl shadow-violet-500/30"
      >
        <motion.div style={{ background: glow }} className="pointer-events-none absolute inset-0" />
        <p className="p-6 text-2xl text-white drop-shadow-md">Hover me</p>
      </motion.div>
    </div>
  );
}
