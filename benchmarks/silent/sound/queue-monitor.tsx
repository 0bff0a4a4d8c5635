import { useEffect, useState } from "react";

const readQueue = () =>
  new Promise<number>((r) =>
    setTimeout(() => r(10 + Math.floor(Math.random() * 9)), 150),
  );

export default function QueueMonitor() {
  const [jobs, setJobs] = useState<number | null>(null);

  useEffect(() => {
    let live = true;
    const poll = () =>
      readQueue().then((n) => {
        if (live) setJobs(n);
      });
    poll();
    const t = setInterval(poll, 2000);
    return () => {
      live = false;
      clearInterval(t);
    };
  }, []);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Render queue</h1>
      <p className="text-3xl">{jobs === null ? "Loading…" : `${jobs} jobs`}</p>
      <p className="text-sm text-gray-500">Refreshes every two seconds.</p>
    </main>
  );
}
