import { useEffect, useRef, useState } from "react";
const SOURCE = `onmessage = ({ data }) => { let n = 0; for (let i = 2; i < data; i++) { let p = true; for (let j = 2; j * j <= i; j++) if (i % j === 0) p = false; n += p; } postMessage(n); }`;
export default function Primes() {
  const worker = useRef<Worker | null>(null);
  const [count, setCount] = useState<number | null>(null);
  const channel = useRef<BroadcastChannel | null>(null);
  useEffect(() => {
    worker.current = new Worker(URL.createObjectURL(new Blob([SOURCE], { type: "text/javascript" })));
    channel.current = new BroadcastChannel("primes");
    worker.current.onmessage = (e) => {
      setCount(e.data);
      channel.current?.postMessage(e.data);
    };
    return () => {
      worker.current?.terminate();
      channel.current?.close();
    };
  }, []);
  return (
    <div className="p-6">
      <button onClick={() => worker.current?.postMessage(10000)}>Count primes</button>
      <p>
        {count ?? "—"} using {navigator.hardwareConcurrency} cores
      </p>
    </div>
  );
}
