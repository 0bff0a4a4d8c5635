import { useState } from "react";
import { Lock } from "lucide-react";

export default function AccountLocked() {
  const [nickname, setNickname] = useState("Sam");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Account</h1>
      <label className="block">
        Display name
        <input
          value={nickname}
          onChange={(e) => setNickname(e.target.value)}
          className="mt-1 w-full rounded border p-2"
        />
      </label>
      <label className="block">
        Employee number
        <input
          disabled
          value="E-20418"
          className="mt-1 w-full rounded border bg-gray-100 p-2 text-gray-400"
        />
      </label>
      <p className="flex items-center gap-2 text-sm text-gray-500">
        <Lock size={14} />
        Managed by your organisation
      </p>
    </main>
  );
}
