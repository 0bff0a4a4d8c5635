"""Components that are awkward to export."""

# A named export, in JavaScript, that reaches kit files through other kit files.
TRIP = """import { useState } from "react";
import Image from "next/image";
import Link from "next/link";
import { Plane } from "lucide-react";
import { Bar, BarChart } from "recharts";
import { Dialog, DialogContent, DialogTitle, DialogTrigger } from "@/components/ui/dialog";

export const SEATS = [{ free: 3 }, { free: 5 }];

export function TripCard() {
  const [place] = useState(process.env.PLACE ?? "Zürich ✈");
  return (
    <main className="bg-primary p-7">
      <Image src="https://images.invalid/lake.png" alt="Lake" width={40} height={40} />
      <Link href="/trips"><Plane /> Trips</Link>
      <BarChart width={200} height={100} data={SEATS}><Bar dataKey="free" /></BarChart>
      <Dialog>
        <DialogTrigger>Book</DialogTrigger>
        <DialogContent><DialogTitle>To {place}</DialogTitle></DialogContent>
      </Dialog>
    </main>
  );
}
"""

ORDERS = """import { type ReactNode, useState } from "react";

type Order = { id: string; placed: Date; state: "open" | "sent"; tags: Set<string> };
type Props = { orders: Order[]; footer: ReactNode; title?: string; onCancel(id: string): Promise<void> };

export default function Orders({ orders, footer, title = "Orders", onCancel }: Props) {
  const [note, setNote] = useState("");
  return (
    <main>
      <h1>{title}</h1>
      <ul>
        {orders.map(({ id, placed, state, tags }) => (
          <li key={id}>
            {placed.getFullYear()}, {state}, {tags.size} tags
            <button onClick={() => onCancel(id).then(() => setNote("Cancelled"))}>Cancel</button>
          </li>
        ))}
      </ul>
      <p role="status">{note}</p>
      {footer}
    </main>
  );
}
"""
