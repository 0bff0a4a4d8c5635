import { useState } from "react";
import { Eye } from "lucide-react";

export default function PasswordCreate() {
  const [value, setValue] = useState("");
  const [visible, setVisible] = useState(false);

  return (
    <main className="mx-auto max-w-sm space-y-4 p-6">
      <h1 className="text-xl font-bold">Create a password</h1>
      <div className="relative">
        <input
          aria-label="Password"
          type={visible ? "text" : "password"}
          value={value}
          onChange={(e) => setValue(e.target.value)}
          className="w-full rounded border py-2 pl-3 pr-12"
        />
        <button
          aria-label="Show password"
          aria-pressed={visible}
          onClick={() => setVisible(!visible)}
          className="absolute inset-y-0 right-0 px-3"
        >
          <Eye size={18} />
        </button>
      </div>
      <p className="text-sm text-gray-600">
        {value.length >= 12
          ? "That is long enough."
          : "Use at least 12 characters."}
      </p>
    </main>
  );
}
