import { useState, type FormEvent } from "react";
export default function Contact() {
  const [state, setState] = useState("Send");
  async function submit(e: FormEvent<HTMLFormElement>) {
    e.preventDefault();
    setState("Sending…");
    await new Promise((r) => setTimeout(r, 1500));
    e.currentTarget.reset();
    setState("Sent");
  }
  return (
    <form onSubmit={submit}>
      <input required name="name" placeholder="Name" />
      <input required type="email" placeholder="Email" />
      <textarea required minLength={20} placeholder="Message" />
      <label>
        <input type="checkbox" required /> I agree
      </label>
      <button>{state}</button>
    </form>
  );
}
