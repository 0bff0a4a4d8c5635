import { useState } from "react";

export default function ProfileEditor() {
  const [name, setName] = useState("");
  const [city, setCity] = useState("");
  const Field = ({
    label,
    value,
    onChange,
  }: {
    label: string;
    value: string;
    onChange: (v: string) => void;
  }) => (
    <label className="block text-sm">
      {label}
      <input
        className="mt-1 w-full rounded border p-2"
        value={value}
        onChange={(e) => onChange(e.target.value)}
      />
    </label>
  );

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Your profile</h1>
      <Field label="Name" value={name} onChange={setName} />
      <Field label="City" value={city} onChange={setCity} />
    </main>
  );
}
