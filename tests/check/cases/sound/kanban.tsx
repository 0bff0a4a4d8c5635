import { useReducer } from "react";
type Col = "todo" | "doing" | "done";
type State = Record<Col, { id: number; title: string }[]>;
type Action = { type: "move"; id: number; from: Col; to: Col } | { type: "add"; title: string };
function reducer(state: State, action: Action): State {
  switch (action.type) {
    case "add":
      return { ...state, todo: [...state.todo, { id: Date.now() + Math.random(), title: action.title }] };
    case "move": {
      const card = state[action.from].find((c) => c.id === action.id);
      if (!card || action.from === action.to) return state;
      return {
        ...state,
        [action.from]: state[action.from].filter((c) => c !== card),
        [action.to]: [...state[action.to], card],
      };
    }
  }
}
export function KanbanBoard() {
  const [board, dispatch] = useReducer(reducer, {
    todo: [
      { id: 1, title: "Write brief" },
      { id: 2, title: "Book venue" },
    ],
    doing: [],
    done: [],
  });
  return (
    <div className="grid grid-cols-1 gap-4 p-6 md:grid-cols-3">
      {(Object.keys(board) as Col[]).map((col) => (
        <section
          key={col}
          className="min-h-[200px] rounded-xl bg-muted/50 p-3"
          onDragOver={(e) => e.preventDefault()}
          onDrop={(e) => {
            const { id, from } = JSON.parse(e.dataTransfer.getData("application/json"));
            dispatch({ type: "move", id, from, to: col });
          }}
        >
          <h2 className="capitalize">{col}</h2>
          {board[col].map((card) => (
            <div
              key={card.id}
              draggable
              onDragStart={(e) =>
                e.dataTransfer.setData("application/json", JSON.stringify({ id: card.id, from: col }))
              }
              className="mt-2 cursor-grab rounded bg-card p-2 shadow-sm active:cursor-grabbing"
            >
              {card.title}
            </div>
          ))}
        </section>
      ))}
      <button
        onClick={() => {
          const title = window.prompt("Title");
          if (title) dispatch({ type: "add", title });
        }}
      >
        Add card
      </button>
    </div>
  );
}
