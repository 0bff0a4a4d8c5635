import { useReducer } from "react";

function reducer(state: { rooms: string[] }, kind: string) {
  state.rooms.push(kind);
  return { ...state };
}

export default function HotelRooms() {
  const [state, add] = useReducer(reducer, { rooms: [] });

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Choose your rooms</h1>
      <div className="flex gap-2">
        {["Single", "Suite"].map((k) => (
          <button
            key={k}
            onClick={() => add(k)}
            className="rounded border px-4 py-2"
          >
            Add {k}
          </button>
        ))}
      </div>
      <ul>
        {state.rooms.map((r, i) => (
          <li key={i} className="py-1">
            Room {i + 1}: {r}
          </li>
        ))}
      </ul>
    </main>
  );
}
