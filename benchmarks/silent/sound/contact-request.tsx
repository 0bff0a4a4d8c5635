import { useState } from "react";

function Field({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (v: string) => void;
}) {
  return (
    <label className="block">
      {label}
      <input
        required
        value={value}
        onChange={(e) => onChange(e.target.value)}
        className="mt-1 w-full rounded border p-2"
      />
    </label>
  );
}

export default function ContactRequest() {
  const [name, setName] = useState("");
  const [topic, setTopic] = useState("");
  const [sent, setSent] = useState(false);

  return (
    <form
      onSubmit={(e) => {
        e.preventDefault();
        setSent(true);
      }}
      className="mx-auto max-w-md space-y-4 p-6"
    >
      <h1 className="text-xl font-bold">Contact sales</h1>
      <Field label="Name" value={name} onChange={setName} />
      <Field label="Topic" value={topic} onChange={setTopic} />
      <button className="rounded bg-blue-700 px-4 py-2 text-white">Send</button>
      {sent && <p role="status">Thanks, we will be in touch.</p>}
    </form>
  );
}
