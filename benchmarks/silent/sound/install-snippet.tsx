import { useState } from "react";

export default function InstallSnippet() {
  const commands: Record<string, string> = {
    npm: "npm install --save-dev typescript prettier eslint vitest",
    pnpm: "pnpm add --save-dev typescript prettier eslint vitest",
  };
  const [tool, setTool] = useState("npm");

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Installation</h1>
      <div className="flex gap-2">
        {Object.keys(commands).map((t) => (
          <button
            key={t}
            onClick={() => setTool(t)}
            className={`rounded px-3 py-1 ${t === tool ? "bg-slate-900 text-white" : "bg-slate-100"}`}
          >
            {t}
          </button>
        ))}
      </div>
      <pre
        tabIndex={0}
        className="overflow-x-auto rounded bg-slate-900 p-4 text-sm text-green-300"
      >
        {commands[tool]}
      </pre>
    </main>
  );
}
