import { useEffect, useState } from "react";
export default function TagCloud({ tags = ["react", "css", "node"] }: { tags?: string[] }) {
  const [visible, setVisible] = useState<string[]>([]);
  const [q, setQ] = useState("");
  useEffect(() => {
    setVisible(tags.filter((t) => t.includes(q)));
  }, [tags, q]);
  return (
    <div>
      <input aria-label="Search" value={q} onChange={(e) => setQ(e.target.value)} />
      {visible.join(", ")}
    </div>
  );
}
