import { useRef, useState, useEffect } from "react";
import { Play, Pause, SkipForward, Volume2 } from "lucide-react";
const tracks = [
  { title: "Dawn", src: "https://example.com/dawn.mp3" },
  { title: "Dusk", src: "https://example.com/dusk.mp3" },
];
export default function Player() {
  const audio = useRef<HTMLAudioElement>(null);
  const [i, setI] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [time, setTime] = useState(0);
  const [length, setLength] = useState(0);
  useEffect(() => {
    if (playing) audio.current?.play().catch(() => setPlaying(false));
    else audio.current?.pause();
  }, [playing, i]);
  return (
    <div className="w-80 rounded-2xl bg-zinc-900 p-5 text-zinc-50">
      <audio
        ref={audio}
        src={tracks[i].src}
        onTimeUpdate={(e) => setTime(e.currentTarget.currentTime)}
        onLoadedMetadata={(e) => setLength(e.currentTarget.duration)}
      />
      <h2 className={playing ? "animate-[pulse_2s_ease-in-out_infinite]" : undefined}>{tracks[i].title}</h2>
      <div
        className="h-1.5 cursor-pointer bg-zinc-700"
        onClick={(e) => {
          const r = e.currentTarget.getBoundingClientRect();
          audio.current!.currentTime = ((e.clientX - r.left) / r.width) * audio.current!.duration;
        }}
      >
        <div className="h-full bg-white" style={{ width: `${length ? (time / length) * 100 : 0}%` }} />
      </div>
      <button aria-label="Play" onClick={() => setPlaying(!playing)}>
        {playing ? <Pause /> : <Play />}
      </button>
      <button aria-label="Next" onClick={() => setI((i + 1) % tracks.length)}>
        <SkipForward />
      </button>
      <Volume2 />
      <input
        aria-label="Volume"
        type="range"
        min="0"
        max="1"
        step="0.01"
        onChange={(e) => {
          audio.current!.volume = Number(e.target.value);
        }}
      />
    </div>
  );
}
