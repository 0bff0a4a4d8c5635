import { useState } from "react";
import { Trash2 } from "lucide-react";
export default function Notes() {
  const [notes, setNotes] = useState([
    { id: 1, title: "Ideas" },
    { id: 2, title: "Trip" },
  ]);
  const [id, setId] = useState(1);
  const active = notes.find((n) => n.id === id)!;
  return (
    <div className="flex gap-6">
      <ul>
        {notes.map((n) => (
          <li key={n.id} className="group" onClick={() => setId(n.id)}>
            {n.title}
            <button
              className="invisible group-hover:visible"
              aria-label="Delete"
              onClick={(e) => {
                e.stopPropagation();
                setNotes(notes.filter((x) => x !== n));
              }}
            >
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
      <h1>{active.title}</h1>
    </div>
  );
}
