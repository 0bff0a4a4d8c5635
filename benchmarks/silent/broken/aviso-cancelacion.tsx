import { useState } from "react";

export default function AvisoCancelacion() {
  const [ok, setOk] = useState(false);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Política de cancelación</h1>
      <p className="h-16 overflow-hidden rounded bg-amber-50 p-3">
        Puedes cancelar sin coste hasta 48 horas antes de la llegada.
        Después se cobrará la primera noche. Si no te presentas, se
        cobrará el importe completo de la estancia y los servicios
        contratados.
      </p>
      <label className="flex gap-2">
        <input
          type="checkbox"
          checked={ok}
          onChange={(e) => setOk(e.target.checked)}
        />
        He leído las condiciones
      </label>
    </main>
  );
}
