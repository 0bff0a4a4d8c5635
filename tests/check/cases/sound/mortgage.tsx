import { useMemo, useState } from "react";
const usd = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
export default function Mortgage() {
  const [form, setForm] = useState({ amount: 350000, rate: 6.5, years: 30 });
  const rows = useMemo(() => {
    const n = Math.min(Math.max(form.years, 0), 50) * 12,
      r = form.rate / 1200;
    if (!n || form.amount <= 0) return [];
    const pay = r ? (form.amount * r) / (1 - (1 + r) ** -n) : form.amount / n;
    let balance = form.amount;
    const out: { year: number; balance: number; pay: number }[] = [];
    for (let m = 1; m <= n; m++) {
      balance = balance * (1 + r) - pay;
      if (m % 12 === 0) out.push({ year: m / 12, balance: Math.max(balance, 0), pay });
    }
    return out;
  }, [form]);
  return (
    <main className="container mx-auto px-4 py-8">
      {(["amount", "rate", "years"] as const).map((k) => (
        <label key={k} className="block capitalize">
          {k}
          <input
            type="number"
            className="ml-2 rounded border [appearance:textfield] [&::-webkit-inner-spin-button]:appearance-none"
            value={form[k]}
            onChange={(e) => setForm({ ...form, [k]: Number(e.target.value) })}
          />
        </label>
      ))}
      <p>Monthly: {usd.format(rows[0]?.pay ?? 0)}</p>
      <table className="min-w-full divide-y divide-gray-200">
        <tbody>
          {rows.map((r) => (
            <tr key={r.year} className="odd:bg-gray-50">
              <td>{r.year}</td>
              <td>{usd.format(r.balance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </main>
  );
}
