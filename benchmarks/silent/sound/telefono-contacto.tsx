import { useState } from "react";

export default function TelefonoContacto() {
  const [digits, setDigits] = useState("");
  const [saved, setSaved] = useState(false);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Te llamamos</h1>
      <label className="block">
        Teléfono
        <input
          type="tel"
          placeholder="600 000 000"
          value={digits.replace(/(\d{3})(?=\d)/g, "$1 ")}
          onChange={(e) => {
            setDigits(e.target.value.replace(/\D/g, "").slice(0, 9));
            setSaved(false);
          }}
          className="mt-1 w-full rounded border p-2"
        />
      </label>
      <button
        disabled={digits.length < 9}
        onClick={() => setSaved(true)}
        className="rounded bg-blue-700 px-4 py-2 text-white disabled:opacity-40"
      >
        {saved ? "Solicitud enviada" : "Solicitar llamada"}
      </button>
    </main>
  );
}
