import { useEffect, useState } from "react";
interface Expense {
  id: number;
  label: string;
  amount: number;
  date: Date;
}
export default function Expenses() {
  const [items, setItems] = useState<Expense[]>(() => JSON.parse(localStorage.getItem("expenses") || "[]"));
  const [label, setLabel] = useState("");
  const [amount, setAmount] = useState("");
  useEffect(() => {
    localStorage.setItem("expenses", JSON.stringify(items));
  }, [items]);
  return (
    <form
      className="p-6"
      onSubmit={(ev) => {
        ev.preventDefault();
        if (!label || !(+amount > 0)) return;
        setItems([...items, { id: Date.now(), label, amount: +amount, date: new Date() }]);
        setLabel("");
        setAmount("");
      }}
    >
      <input placeholder="What for?" value={label} onChange={(ev) => setLabel(ev.target.value)} />
      <input placeholder="0.00" type="number" value={amount} onChange={(ev) => setAmount(ev.target.value)} />
      <button>Add</button>
      {items.map((e) => (
        <p key={e.id}>
          {e.label} {e.date.toLocaleDateString()}
        </p>
      ))}
    </form>
  );
}
