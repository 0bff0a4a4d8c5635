import React, { useEffect, useRef, useState } from "react";
const Whiteboard = () => {
  const ref = useRef<HTMLCanvasElement>(null);
  const [drawing, setDrawing] = useState(false);
  const [history, setHistory] = useState<ImageData[]>([]);
  const [colour, setColour] = useState("#111827");
  const ctx = () => ref.current!.getContext("2d", { willReadFrequently: true })!;
  useEffect(() => {
    const c = ref.current!;
    const ro = new ResizeObserver(([e]) => {
      c.width = e.contentRect.width * devicePixelRatio;
      c.height = 400;
    });
    ro.observe(c.parentElement!);
    return () => ro.disconnect();
  }, []);
  const down = (e: React.PointerEvent) => {
    e.currentTarget.setPointerCapture(e.pointerId);
    setHistory([...history, ctx().getImageData(0, 0, ref.current!.width, 400)]);
    ctx().beginPath();
    ctx().moveTo(e.nativeEvent.offsetX, e.nativeEvent.offsetY);
    setDrawing(true);
  };
  const move = (e: React.PointerEvent) => {
    if (!drawing) return;
    ctx().strokeStyle = colour;
    for (const p of e.nativeEvent.getCoalescedEvents()) ctx().lineTo(p.offsetX, p.offsetY);
    ctx().stroke();
  };
  return (
    <div className="w-full">
      <input type="color" aria-label="Colour" value={colour} onChange={(e) => setColour(e.target.value)} />
      <button
        disabled={!history.length}
        onClick={() => {
          ctx().putImageData(history[history.length - 1], 0, 0);
          setHistory(history.slice(0, -1));
        }}
      >
        Undo
      </button>
      <button
        onClick={() => ref.current!.toBlob((b) => navigator.clipboard.write([new ClipboardItem({ "image/png": b! })]))}
      >
        Copy
      </button>
      <canvas
        ref={ref}
        className="block cursor-crosshair touch-none border"
        onPointerDown={down}
        onPointerMove={move}
        onPointerUp={() => setDrawing(false)}
      />
    </div>
  );
};
export default Whiteboard;
