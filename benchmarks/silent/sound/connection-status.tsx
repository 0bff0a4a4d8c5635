import { useEffect, useState } from "react";

export default function ConnectionStatus() {
  const [online, setOnline] = useState(true);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    window.addEventListener("online", () => setOnline(true), { signal });
    window.addEventListener("offline", () => setOnline(false), { signal });
    return () => controller.abort();
  }, []);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Sync</h1>
      <p role="status" className="flex items-center gap-2">
        <span
          className={`size-3 rounded-full ${online ? "bg-green-600" : "bg-red-600"}`}
        />
        {online ? "Connected" : "Working offline"}
      </p>
      <p className="text-gray-600">
        Edits are kept on this device until they can be sent.
      </p>
    </main>
  );
}
