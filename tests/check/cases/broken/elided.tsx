import { useState } from "react";
export default function Profile() {
  const [name, setName] = useState("");
  return (
    <form>
      <input aria-label="Name" value={name} onChange={(e) => setName(e.target.value)} />
      {/* ... rest of the form fields remain the same ... */}
    </form>
  );
}
