import { useState } from "react";

export default function TermosUso() {
  const [agreed, setAgreed] = useState(false);
  const [done, setDone] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Ativar conta</h1>
      <label className="flex gap-2">
        <input
          type="checkbox"
          checked={agreed}
          onChange={(e) => setAgreed(e.target.checked)}
        />
        Aceito os termos de uso
      </label>
      <button
        disabled={!agreed || done}
        onClick={() => setDone(true)}
        className="rounded bg-blue-700 px-4 py-2 text-white disabled:bg-gray-200 disabled:text-gray-400"
      >
        {done ? "Conta ativada" : "Continuar"}
      </button>
      <p className="text-xs text-gray-500">Você pode cancelar quando quiser.</p>
    </main>
  );
}
