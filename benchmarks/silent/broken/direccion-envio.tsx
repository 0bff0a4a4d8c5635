import { useState } from "react";

export default function DireccionEnvio() {
  const [form, setForm] = useState({ calle: "", ciudad: "" });
  const update = (e: { target: HTMLInputElement }) =>
    setForm({ ...form, [e.target.name]: e.target.value });

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Dirección de envío</h1>
      <label className="block">
        Calle
        <input
          name="calle"
          value={form.calle}
          onChange={update}
          className="w-full rounded border p-2"
        />
      </label>
      <label className="block">
        Ciudad
        <input
          name="localidad"
          value={form.ciudad}
          onChange={update}
          className="w-full rounded border p-2"
        />
      </label>
    </main>
  );
}
