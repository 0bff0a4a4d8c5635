"use client";
import { useState, useEffect, useRef, useCallback } from "react";
import { Play, Pause, RotateCcw } from "lucide-react";
import { Button } from "@/components/ui/button";
type Mode = "focus" | "break";
const LENGTH: Record<Mode, number> = { focus: 25 * 60, break: 5 * 60 };
export default function Pomodoro() {
  const [mode, setMode] = useState<Mode>("focus");
  const [left, setLeft] = useState(LENGTH.focus);
  const [running, setRunning] = useState(false);
  const timer = useRef<NodeJS.Timeout | null>(null);
  const chime = useCallback(() => {
    const ctx = new (window.AudioContext || (window as any).webkitAudioContext)();
    const osc = ctx.createOscillator();
    osc.connect(ctx.destination);
    osc.start();
    osc.stop(ctx.currentTime + 0.2);
  }, []);
  useEffect(() => {
    if (running) timer.current = setInterval(() => setLeft((s) => s - 1), 1000);
    return () => {
      if (timer.current) clearInterval(timer.current);
    };
  }, [running]);
  useEffect(() => {
    document.title = `${Math.floor(left / 60)} min`;
    if (left <= 0) {
      chime();
      const next = mode === "focus" ? "break" : "focus";
      setMode(next);
      setLeft(LENGTH[next]);
    }
  }, [left, mode, chime]);
  const c = 2 * Math.PI * 90;
  return (
    <div className="flex min-h-screen flex-col items-center justify-center gap-6 bg-gradient-to-br from-rose-50 to-orange-100">
      <svg viewBox="0 0 200 200" className="h-56 w-56 -rotate-90 transform">
        <circle
          cx="100"
          cy="100"
          r="90"
          fill="none"
          strokeWidth="8"
          strokeDasharray={c}
          strokeDashoffset={c * (1 - left / LENGTH[mode])}
          className="stroke-rose-500 transition-all duration-1000 ease-linear"
        />
      </svg>
      <p className="font-mono text-5xl tabular-nums">
        {String(Math.floor(left / 60)).padStart(2, "0")}:{String(left % 60).padStart(2, "0")}
      </p>
      <div className="flex space-x-2">
        <Button onClick={() => setRunning(!running)}>
          {running ? <Pause className="mr-2 h-4 w-4" /> : <Play className="mr-2 h-4 w-4" />}
          {running ? "Pause" : "Start"}
        </Button>
        <Button
          variant="outline"
          size="icon"
          onClick={() => {
            setRunning(false);
            setLeft(LENGTH[mode]);
          }}
        >
          <RotateCcw />
        </Button>
      </div>
    </div>
  );
}
