import { useState } from "react";

export default function FloatingLogin() {
  const [email, setEmail] = useState("");
  const [sent, setSent] = useState(false);

  return (
    <form
      onSubmit={(e) => {
        e.preventDefault();
        setSent(true);
      }}
      className="mx-auto max-w-sm space-y-5 p-6"
    >
      <h1 className="text-xl font-bold">Sign in</h1>
      <div className="relative">
        <input
          id="email"
          type="email"
          required
          placeholder=" "
          value={email}
          onChange={(e) => setEmail(e.target.value)}
          className="peer w-full rounded border px-3 pb-2 pt-6"
        />
        <label
          htmlFor="email"
          className="pointer-events-none absolute left-3 top-1 text-xs text-gray-600 peer-placeholder-shown:top-4 peer-placeholder-shown:text-base peer-focus:top-1 peer-focus:text-xs"
        >
          Email address
        </label>
      </div>
      <button className="w-full rounded bg-indigo-600 py-2 text-white">
        Send a link
      </button>
      {sent && <p role="status">Check your inbox.</p>}
    </form>
  );
}
