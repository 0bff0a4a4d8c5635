import { useEffect, useState } from "react";
const KEYFRAMES = [
  "@keyframes marquee { to { transform: translateX(-50%) } }",
  ".animate-marquee { animation: marquee 20s linear infinite }",
  ".animation-delay-2000 { animation-delay: 2s }",
].join("\n");
export default function LogoWall() {
  const [paused, setPaused] = useState(false);
  useEffect(() => {
    const tag = document.createElement("style");
    tag.textContent = KEYFRAMES;
    document.head.appendChild(tag);
    return () => {
      tag.remove();
    };
  }, []);
  return (
    <div className="overflow-hidden [mask-image:linear-gradient(to_right,transparent,black_10%,black_90%,transparent)]">
      <div
        className={`animate-marquee animation-delay-2000 flex w-max gap-12 ${paused && "[animation-play-state:paused]"}`}
      >
        {["Acme", "Globex", "Initech", "Acme", "Globex", "Initech"].map((n, i) => (
          <span key={i} className="grayscale hover:grayscale-0">
            {n}
          </span>
        ))}
      </div>
      <button onClick={() => setPaused(!paused)}>{paused ? "Play" : "Pause"}</button>
    </div>
  );
}
