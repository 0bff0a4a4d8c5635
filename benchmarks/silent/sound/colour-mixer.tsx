import { useState } from "react";

export default function ColourMixer() {
  const [hue, setHue] = useState(210);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Brand palette</h1>
      <div
        className="grid gap-2"
        style={{ gridTemplateColumns: "repeat(4, minmax(0, 1fr))" }}
      >
        {[85, 65, 45, 25].map((l) => (
          <div
            key={l}
            className="h-20 rounded"
            style={{ backgroundColor: `hsl(${hue} 70% ${l}%)` }}
          />
        ))}
      </div>
      <label className="block">
        Hue: {hue}°
        <input
          type="range"
          min={0}
          max={360}
          value={hue}
          onChange={(e) => setHue(Number(e.target.value))}
          className="w-full"
        />
      </label>
    </main>
  );
}
