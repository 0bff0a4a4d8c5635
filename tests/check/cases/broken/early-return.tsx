import { useEffect, useMemo, useState } from "react";
export default function Leaders() {
  const [rows, setRows] = useState<number[] | null>(null);
  useEffect(() => {
    const t = setTimeout(() => setRows([3, 9, 4]), 500);
    return () => clearTimeout(t);
  }, []);
  if (!rows) return <p>Loading…</p>;
  const sorted = useMemo(() => [...rows].sort(), [rows]);
  return (
    <ol>
      {sorted.map((r) => (
        <li key={r}>{r}</li>
      ))}
    </ol>
  );
}
