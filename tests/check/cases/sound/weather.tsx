import { useEffect, useState } from "react";
import { CloudSun, AlertTriangle } from "lucide-react";
import { Skeleton } from "@/components/ui/skeleton";
export default function Weather() {
  const [temp, setTemp] = useState<number>();
  const [error, setError] = useState("");
  const [city, setCity] = useState("Oslo");
  useEffect(() => {
    const controller = new AbortController();
    (async () => {
      try {
        const res = await fetch(`/api/weather?${new URLSearchParams({ city })}`, { signal: controller.signal });
        if (!res.ok) throw new Error(res.statusText);
        setTemp((await res.json()).temp);
      } catch (e) {
        if ((e as Error).name !== "AbortError") setError("Could not load the weather");
      }
    })();
    return () => controller.abort();
  }, [city]);
  return (
    <div className="w-72 rounded-3xl bg-sky-500/90 p-6 text-white">
      <select aria-label="City" value={city} onChange={(e) => setCity(e.target.value)}>
        {["Oslo", "Lima"].map((c) => (
          <option key={c}>{c}</option>
        ))}
      </select>
      {error ? (
        <p>
          <AlertTriangle />
          {error}
        </p>
      ) : temp === undefined ? (
        <Skeleton className="h-10 w-24" />
      ) : (
        <p>
          <CloudSun />
          {temp.toFixed(1)}°
        </p>
      )}
    </div>
  );
}
