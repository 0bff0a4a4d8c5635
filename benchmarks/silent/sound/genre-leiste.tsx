import { useState } from "react";

export default function GenreLeiste() {
  const genres = [
    "Alle",
    "Dokumentation",
    "Komödie",
    "Abenteuer",
    "Animation",
    "Krimi",
    "Science-Fiction",
  ];
  const [genre, setGenre] = useState("Alle");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Mediathek</h1>
      <div className="flex gap-2 overflow-x-auto pb-2">
        {genres.map((g) => (
          <button
            key={g}
            aria-pressed={g === genre}
            onClick={() => setGenre(g)}
            className={`shrink-0 rounded-full px-4 py-2 ${g === genre ? "bg-black text-white" : "bg-gray-100"}`}
          >
            {g}
          </button>
        ))}
      </div>
      <p>Gewählte Kategorie: {genre}</p>
    </main>
  );
}
