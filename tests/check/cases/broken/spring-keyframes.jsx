import { useSpring, useTransform } from "framer-motion";
import { useEffect } from "react";
export default function Total() {
  const spring = useSpring(0);
  const text = useTransform(spring, (v) => Math.round(v));
  useEffect(() => {
    spring.set(500);
  }, [spring]);
  return <span>{text}</span>;
}
