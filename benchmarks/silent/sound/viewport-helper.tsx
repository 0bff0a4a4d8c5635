import { useEffect, useState } from "react";

export default function ViewportHelper() {
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const measure = () => setWidth(window.innerWidth);
    measure();
    window.addEventListener("resize", measure);
    return () => window.removeEventListener("resize", measure);
  }, []);
  const size = width < 640 ? "Phone" : width < 1024 ? "Tablet" : "Desktop";

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Your screen</h1>
      <p className="text-4xl">{width} px</p>
      <ul className="flex gap-2">
        {["Phone", "Tablet", "Desktop"].map((s) => (
          <li
            key={s}
            className={`rounded px-3 py-1 ${s === size ? "bg-blue-700 text-white" : "bg-gray-100"}`}
          >
            {s}
          </li>
        ))}
      </ul>
    </main>
  );
}
