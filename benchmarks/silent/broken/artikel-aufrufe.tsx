import { useEffect, useState } from "react";
import { Eye } from "lucide-react";

export default function ArtikelAufrufe() {
  const [views, setViews] = useState(128);
  const article = { id: 7, title: "Radfahren im Winter" };

  useEffect(() => {
    const t = setTimeout(() => setViews((v) => v + 1), 50);
    return () => clearTimeout(t);
  }, [article]);

  return (
    <article className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-2xl font-bold">{article.title}</h1>
      <p className="flex items-center gap-2 text-sm text-gray-600">
        <Eye size={16} />
        {views} Aufrufe
      </p>
      <p>
        Mit guten Reifen, hellem Licht und warmen Handschuhen kommen Sie sicher
        durch die kalte Jahreszeit.
      </p>
    </article>
  );
}
