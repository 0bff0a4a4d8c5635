"""A small and a large input for each feature. A component takes a number, so that no two checks see the same code."""

from string import Template

_BOOKING = Template("""import { useState, type FormEvent } from "react";
import { format } from "date-fns";
import { CalendarCheck } from "lucide-react";

export default function Booking$number() {
  const [name, setName] = useState("");
  const [guests, setGuests] = useState(2);
  const [booked, setBooked] = useState<string | null>(null);
  const submit = (event: FormEvent) => {
    event.preventDefault();
    setBooked(`Table $number for $${guests}, under $${name || "no name"}, on $${format(new Date(2027, 2, 5), "PP")}`);
  };
  return (
    <form onSubmit={submit} className="mx-auto grid max-w-sm gap-3 p-6">
      <h1 className="flex items-center gap-2 text-xl font-semibold"><CalendarCheck /> Book a table</h1>
      <input aria-label="Name" value={name} onChange={(e) => setName(e.target.value)} className="rounded border p-2" />
      <select aria-label="Guests" value={guests} onChange={(e) => setGuests(Number(e.target.value))} className="p-2">
        {[1, 2, 3, 4, 6].map((each) => <option key={each}>{each}</option>)}
      </select>
      <button className="rounded bg-emerald-700 p-2 text-white">Book</button>
      {booked && <p role="status">{booked}</p>}
    </form>
  );
}
""")

_DEPOT = Template("""const stock$index = Array.from({ length: 25 }, (_, row) => ({
  sku: `D$index-$${row}`,
  units: (row * 37 + $number) % 90,
  price: 3 + ((row * $index) % 40),
}));

function Depot$index() {
  const [query, setQuery] = useState("");
  const [byUnits, setByUnits] = useState(false);
  const rows = useMemo(() => {
    const found = stock$index.filter((item) => item.sku.includes(query));
    return byUnits ? [...found].sort((a, b) => b.units - a.units) : found;
  }, [query, byUnits]);
  return (
    <section className="space-y-3 rounded-xl border p-4">
      <h2 className="flex items-center gap-2 font-medium"><Warehouse className="size-4" /> Depot $index</h2>
      <input aria-label="Find in $index" value={query} onChange={(e) => setQuery(e.target.value)} className="border" />
      <button onClick={() => setByUnits(!byUnits)} className="ml-2 underline">{byUnits ? "By SKU" : "By units"}</button>
      <BarChart width={280} height={120} data={rows}><XAxis dataKey="sku" /><Bar dataKey="units" /></BarChart>
      <table className="w-full text-left text-sm">
        <thead><tr><th>SKU</th><th>Units</th><th>Worth</th></tr></thead>
        <tbody>
          {rows.map((item) => (
            <tr key={item.sku} className={item.units < 10 ? "bg-amber-50" : "odd:bg-slate-50"}>
              <td>{item.sku}</td>
              <td>{item.units}</td>
              <td>{(item.units * item.price).toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

""")

_INVENTORY = Template("""import { useMemo, useState } from "react";
import { Warehouse } from "lucide-react";
import { Bar, BarChart, XAxis } from "recharts";

${depots}const DEPOTS = [$names];

export default function Inventory$number() {
  const [shown, setShown] = useState(0);
  const Depot = DEPOTS[shown];
  return (
    <main className="space-y-4 p-6">
      <h1 className="text-2xl font-bold">Inventory</h1>
      <nav className="flex flex-wrap gap-2">
        {DEPOTS.map((_, index) => (
          <button key={index} aria-pressed={index === shown} onClick={() => setShown(index)} className="border p-1">
            Depot {index}
          </button>
        ))}
      </nav>
      <Depot />
    </main>
  );
}
""")
_DEPOTS = range(20)


def booking(number: int) -> str:
    """A form of 25 lines."""
    return _BOOKING.substitute(number=number)


def inventory(number: int) -> str:
    """About 720 lines: 20 tabs, each with a search, a chart and a table."""
    depots = "".join(_DEPOT.substitute(number=number, index=index) for index in _DEPOTS)
    return _INVENTORY.substitute(number=number, depots=depots, names=", ".join(f"Depot{index}" for index in _DEPOTS))


def tickets(count: int) -> dict:
    """An experiment with this many test tasks."""
    tasks = [{"input": f"Parcel {number} has not arrived.", "expected": "late"} for number in range(count + 20)]
    splits = {"train": tasks[:10], "val": tasks[10:20], "test": tasks[20:]}
    return {"name": f"tickets{count}", "judge": "json_label", "prompt": "Label the ticket.", **splits}
