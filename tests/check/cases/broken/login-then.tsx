import { useState } from "react";
export default function Portal() {
  const [user, setUser] = useState<any>(null);
  const [pw, setPw] = useState("");
  const [bad, setBad] = useState(false);
  if (user) return <h1>Welcome. Theme: {user.prefs.theme}</h1>;
  return (
    <form
      onSubmit={(e) => {
        e.preventDefault();
        if (pw === "demo123") setUser({ name: "Demo" });
        else setBad(true);
      }}
    >
      <input type="password" aria-label="Password" value={pw} onChange={(e) => setPw(e.target.value)} />
      <button>Sign in</button>
      <p>Hint: demo123 {bad && "Wrong password"}</p>
    </form>
  );
}
