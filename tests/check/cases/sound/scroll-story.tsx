import { useRef, useEffect } from "react";
import { motion, useScroll, useTransform, useInView, animate } from "framer-motion";
function Count({ to }: { to: number }) {
  const ref = useRef<HTMLSpanElement>(null);
  const seen = useInView(ref, { once: true });
  useEffect(() => {
    if (!seen) return;
    const c = animate(0, to, {
      duration: 2,
      onUpdate: (v) => {
        ref.current!.textContent = Math.round(v).toLocaleString();
      },
    });
    return () => c.stop();
  }, [seen, to]);
  return <span ref={ref}>0</span>;
}
const list = { hidden: { opacity: 0 }, show: { opacity: 1, transition: { staggerChildren: 0.15 } } };
const item = { hidden: { y: 20, opacity: 0 }, show: { y: 0, opacity: 1 } };
export default function Story() {
  const target = useRef(null);
  const { scrollYProgress } = useScroll({ target, offset: ["start start", "end end"] });
  const y = useTransform(scrollYProgress, [0, 1], ["0%", "40%"]);
  return (
    <div ref={target} className="relative h-[300vh]">
      <motion.div
        style={{ scaleX: scrollYProgress }}
        className="fixed inset-x-0 top-0 h-1 origin-left bg-fuchsia-500"
      />
      <motion.ul
        style={{ y }}
        variants={list}
        initial="hidden"
        whileInView="show"
        viewport={{ once: true }}
        className="sticky top-20"
      >
        {[1200, 98, 45000].map((n) => (
          <motion.li
            key={n}
            variants={item}
            className="bg-gradient-to-r from-fuchsia-600 to-sky-500 bg-clip-text text-6xl font-extrabold text-transparent"
          >
            <Count to={n} />
          </motion.li>
        ))}
      </motion.ul>
    </div>
  );
}
