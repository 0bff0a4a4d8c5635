import { useState } from "react";

export default function CarruselDestinos() {
  const slides = ["Playas de Cádiz", "Picos de Europa", "Calles de Toledo"];
  const [index, setIndex] = useState(0);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Escapadas</h1>
      <div className="overflow-hidden rounded-xl">
        <div
          className="flex transition-transform"
          style={{ transform: `translateX(-${index * 100}%)` }}
        >
          {slides.map((s, i) => (
            <div
              key={s}
              aria-hidden={i !== index}
              className="grid h-48 w-full shrink-0 place-items-center bg-teal-800 text-xl text-white"
            >
              {s}
            </div>
          ))}
        </div>
      </div>
      <div className="flex justify-between">
        <button onClick={() => setIndex((index + 2) % 3)}>Anterior</button>
        <span>{index + 1} / 3</span>
        <button onClick={() => setIndex((index + 1) % 3)}>Siguiente</button>
      </div>
    </main>
  );
}
