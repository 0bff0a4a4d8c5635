import { memo, useDeferredValue, useMemo, useState } from "react";
const ALL = Array.from({ length: 100_000 }, (_, i) => `Order #${i.toString().padStart(6, "0")}`);
const Row = memo(({ label, top }: { label: string; top: number }) => (
  <div className="absolute inset-x-0 h-8 truncate border-b px-3 leading-8" style={{ top }}>
    {label}
  </div>
));
Row.displayName = "Row";
export default function VirtualList() {
  const [query, setQuery] = useState("");
  const deferred = useDeferredValue(query);
  const [top, setTop] = useState(0);
  const rows = useMemo(() => ALL.filter((r) => r.includes(deferred)), [deferred]);
  const first = Math.floor(top / 32);
  return (
    <div className="p-4">
      <input type="search" placeholder="Filter" value={query} onChange={(e) => setQuery(e.target.value)} />
      <div
        tabIndex={0}
        className="h-96 overflow-y-auto overscroll-contain will-change-scroll"
        onScroll={(e) => setTop(e.currentTarget.scrollTop)}
      >
        <div className="relative" style={{ height: rows.length * 32 }}>
          {rows.slice(first, first + 14).map((r, i) => (
            <Row key={r} label={r} top={(first + i) * 32} />
          ))}
        </div>
      </div>
    </div>
  );
}
