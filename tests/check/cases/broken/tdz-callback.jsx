import { useCallback, useEffect, useState } from "react";
export default function Reaction() {
  const [done, setDone] = useState(false);
  useEffect(() => {
    const t = setTimeout(() => finish(), 2000);
    return () => clearTimeout(t);
  }, [finish]);
  const finish = useCallback(() => setDone(true), []);
  return <p>{done ? "Now!" : "Wait…"}</p>;
}
