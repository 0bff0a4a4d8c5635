import { useEffect, useState } from "react";

export default function WorldClocks() {
  const zones = [
    ["London", "Europe/London"],
    ["Tokyo", "Asia/Tokyo"],
    ["Chicago", "America/Chicago"],
  ];
  const [now, setNow] = useState(() => new Date());

  useEffect(() => {
    const t = setInterval(() => setNow(new Date()), 1000);
    return () => clearInterval(t);
  }, []);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Office clocks</h1>
      {zones.map(([city, timeZone]) => (
        <p key={city} className="flex justify-between rounded border p-3">
          <span>{city}</span>
          <b className="tabular-nums">
            {now.toLocaleTimeString("en-GB", { timeZone })}
          </b>
        </p>
      ))}
    </main>
  );
}
