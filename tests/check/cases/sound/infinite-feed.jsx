import { useState, useEffect, useRef, useCallback } from "react";
const page = (n) =>
  new Promise((r) =>
    setTimeout(
      () => r(Array.from({ length: 10 }, (_, i) => ({ id: n * 10 + i, title: `Post ${n * 10 + i + 1}` }))),
      600,
    ),
  );
export default function Feed() {
  const [posts, setPosts] = useState([]);
  const [n, setN] = useState(0);
  const [loading, setLoading] = useState(false);
  const observer = useRef();
  useEffect(() => {
    let isCurrent = true;
    setLoading(true);
    page(n).then((p) => {
      if (!isCurrent) return;
      setPosts((all) => [...all, ...p]);
      setLoading(false);
    });
    return () => {
      isCurrent = false;
    };
  }, [n]);
  const last = useCallback(
    (node) => {
      if (loading) return;
      observer.current?.disconnect();
      observer.current = new IntersectionObserver(([e]) => e.isIntersecting && setN((v) => v + 1));
      if (node) observer.current.observe(node);
    },
    [loading],
  );
  return (
    <div className="mx-auto max-w-md space-y-4 p-4">
      {posts.map((p, i) => (
        <article key={p.id} ref={i === posts.length - 1 ? last : null} className="rounded-lg border p-4">
          <img src={`https://picsum.photos/seed/${p.id}/400/200`} alt="" loading="lazy" />
          <h2 className="line-clamp-2">{p.title}</h2>
        </article>
      ))}
      {loading && <p className="animate-pulse">Loading…</p>}
    </div>
  );
}
