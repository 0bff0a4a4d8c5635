import { useState } from "react";

export default function ResenaLibro() {
  const [open, setOpen] = useState(false);

  return (
    <article className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">La casa del faro</h1>
      <p className="text-sm text-gray-500">Reseña de Marta Gil</p>
      <p className={open ? "" : "line-clamp-2"}>
        Una novela pausada sobre tres hermanas que vuelven al pueblo de su
        infancia. La autora retrata el mar con una precisión admirable y
        construye unos diálogos que se recuerdan mucho después de cerrar el
        libro.
      </p>
      <button
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="text-blue-700"
      >
        {open ? "Leer menos" : "Leer más"}
      </button>
    </article>
  );
}
