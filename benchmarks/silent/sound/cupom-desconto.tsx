import { useState } from "react";

export default function CupomDesconto() {
  const [code, setCode] = useState("");
  const [result, setResult] = useState("");

  return (
    <form
      onSubmit={(e) => {
        e.preventDefault();
        setResult(
          code === "BEMVINDO"
            ? "Desconto de 10% aplicado."
            : "Cupom não encontrado.",
        );
      }}
      className="mx-auto max-w-sm space-y-4 p-6"
    >
      <h1 className="text-xl font-bold">Tem um cupom?</h1>
      <div className="flex gap-2">
        <input
          aria-label="Cupom"
          value={code}
          onChange={(e) => setCode(e.target.value.toUpperCase())}
          className="min-w-0 flex-1 rounded border p-2"
        />
        <button className="rounded bg-purple-700 px-4 text-white">
          Aplicar
        </button>
      </div>
      <p role="status">{result}</p>
    </form>
  );
}
