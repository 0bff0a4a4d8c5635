import { motion, useScroll, useTransform } from "framer-motion";
export default function Layers() {
  const { scrollY } = useScroll();
  return (
    <div className="h-[200vh]">
      {[1, 2, 3].map((d) => (
        <motion.p key={d} style={{ y: useTransform(scrollY, [0, 500], [0, d * 50]) }}>
          Layer {d}
        </motion.p>
      ))}
    </div>
  );
}
