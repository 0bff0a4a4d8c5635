import { useState } from "react";

export default function EncuestaOpciones() {
  const [options, setOptions] = useState(["Lunes", "Miércoles", "Viernes"]);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Opciones de la encuesta</h1>
      {options.map((o, i) => (
        <div key={i} className="flex gap-2">
          <input
            aria-label={`Opción ${i + 1}`}
            value={o}
            onChange={(e) =>
              setOptions(options.map((x, j) => (j === i ? e.target.value : x)))
            }
            className="min-w-0 flex-1 rounded border p-2"
          />
          <button
            onClick={() => setOptions(options.filter((_, j) => j !== i))}
            className="text-red-700"
          >
            Quitar
          </button>
        </div>
      ))}
      <button
        onClick={() => setOptions([...options, ""])}
        className="rounded border px-4 py-2"
      >
        Añadir opción
      </button>
    </main>
  );
}
