import { useEffect, useRef, useState } from "react";

export default function TapTally() {
  const [count, setCount] = useState(0);
  const button = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    const el = button.current;
    const add = () => setCount((c) => c + 1);
    el?.addEventListener("click", () => add());
    return () => el?.removeEventListener("click", add);
  });

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6 text-center">
      <h1 className="text-xl font-bold">Door counter</h1>
      <p className="text-5xl">{count}</p>
      <button
        ref={button}
        className="rounded-full bg-violet-700 px-6 py-3 text-white"
      >
        Admit one visitor
      </button>
      <p className="text-sm text-gray-600">
        Tap once for each person coming in.
      </p>
    </main>
  );
}
