import { useRef, useState } from "react";

export default function SimpleTodos() {
  const [todos, setTodos] = useState([
    { id: 1, text: "Call the dentist" },
    { id: 2, text: "Water the plants" },
  ]);
  const [text, setText] = useState("");
  const next = useRef(3);

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">Today</h1>
      <form
        className="flex gap-2"
        onSubmit={(e) => {
          e.preventDefault();
          if (!text.trim()) return;
          setTodos([{ id: next.current++, text }, ...todos]);
          setText("");
        }}
      >
        <input
          aria-label="New task"
          value={text}
          onChange={(e) => setText(e.target.value)}
          className="min-w-0 flex-1 rounded border p-2"
        />
        <button className="rounded bg-black px-4 text-white">Add</button>
      </form>
      {todos.map((t) => (
        <label key={t.id} className="flex gap-2 wrap-anywhere">
          <input type="checkbox" />
          {t.text}
        </label>
      ))}
    </main>
  );
}
