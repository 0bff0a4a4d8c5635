import { useRef, useState, type ChangeEvent } from "react";
import { Upload } from "lucide-react";
export default function AvatarCropper() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [colour, setColour] = useState<string | null>(null);
  const onFile = async (e: ChangeEvent<HTMLInputElement>) => {
    const file = e.target.files?.[0];
    if (!file) return;
    const bitmap = await createImageBitmap(file);
    const ctx = canvas.current!.getContext("2d")!;
    ctx.drawImage(bitmap, 0, 0, 128, 128);
    const [r, g, b] = ctx.getImageData(64, 64, 1, 1).data;
    setColour(`rgb(${r}, ${g}, ${b})`);
  };
  return (
    <div className="grid place-items-center gap-4 p-8">
      <canvas ref={canvas} width={128} height={128} className="rounded-full ring-4 ring-slate-200" />
      <label className="inline-flex cursor-pointer items-center gap-2 rounded-md border border-dashed px-4 py-2">
        <Upload size={16} /> Choose a photo
        <input type="file" accept="image/*" className="sr-only" onChange={onFile} />
      </label>
      {colour && <p>Centre colour: {colour}</p>}
    </div>
  );
}
