import { useState } from "react";

export default function ReferralCode() {
  const [round, setRound] = useState(1);
  const code = `FRIEND-${4200 + round * 17}`;

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Invite a friend</h1>
      <label className="block">
        Your referral code
        <input
          readOnly
          value={code}
          onFocus={(e) => e.target.select()}
          className="mt-1 w-full rounded border bg-gray-50 p-2 font-mono"
        />
      </label>
      <button
        onClick={() => setRound(round + 1)}
        className="rounded bg-slate-900 px-4 py-2 text-white"
      >
        Generate a new code
      </button>
    </main>
  );
}
