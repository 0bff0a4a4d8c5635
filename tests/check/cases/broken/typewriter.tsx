import { useEffect, useState } from "react";
const PHRASES = ["designers", "developers", "founders"];
export default function Typewriter() {
  const [p, setP] = useState(0);
  const [n, setN] = useState(0);
  useEffect(() => {
    const phrase = PHRASES[p];
    const done = n >= phrase.length;
    const t = setTimeout(
      () => {
        if (done) {
          setP(p + 1);
          setN(0);
        } else setN(n + 1);
      },
      done ? 2000 : 100,
    );
    return () => clearTimeout(t);
  }, [p, n]);
  return <h1>Built for {PHRASES[p]?.slice(0, n)}</h1>;
}
