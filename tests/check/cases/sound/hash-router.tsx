import { useEffect, useState, type JSX } from "react";
const pages: Record<string, () => JSX.Element> = {
  "#/": () => <h1>Home</h1>,
  "#/docs": () => <h1>Docs</h1>,
  "#/about": () => <h1>About</h1>,
};
export default function MiniSite() {
  const [hash, setHash] = useState(window.location.hash || "#/");
  useEffect(() => {
    const on = () => setHash(window.location.hash);
    addEventListener("hashchange", on);
    return () => removeEventListener("hashchange", on);
  }, []);
  const Current = pages[hash] ?? (() => <h1>Not found</h1>);
  return (
    <div className="p-6">
      <nav className="flex gap-4">
        {Object.keys(pages).map((h) => (
          <a
            key={h}
            href={h}
            aria-current={h === hash ? "page" : undefined}
            className="aria-[current=page]:font-semibold"
          >
            {h.slice(2) || "home"}
          </a>
        ))}
      </nav>
      <Current />
      <button
        onClick={() => {
          const url = new URL(window.location.href);
          url.searchParams.set("ref", "share");
          window.history.replaceState(null, "", url);
          navigator.clipboard.writeText(url.toString());
        }}
      >
        Share
      </button>
    </div>
  );
}
