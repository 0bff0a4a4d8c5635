import { useState } from "react";

export default function LibraryRenewal() {
  const [day, setDay] = useState("2025-03-01");
  const due = new Date(`${day}T00:00:00`);
  due.setDate(due.getDate() + 21);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">When is my book due?</h1>
      <label className="block">
        Borrowed on
        <input
          type="date"
          value={day}
          onChange={(e) => setDay(e.target.value)}
          className="mt-1 w-full rounded border p-2"
        />
      </label>
      <p className="rounded bg-amber-50 p-3">
        {Number.isNaN(due.getTime())
          ? "Choose a date first."
          : `Return it by ${due.toLocaleDateString("en-US", { dateStyle: "long" })}.`}
      </p>
    </main>
  );
}
