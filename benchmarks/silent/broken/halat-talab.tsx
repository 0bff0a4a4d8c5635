export default function HalatTalab() {
  const labels: Record<string, string> = {
    paid: "مدفوع",
    shipped: "تم الشحن",
  };
  const orders = [
    { id: 501, status: "paid" },
    { id: 502, status: "returned" },
    { id: 503, status: "shipped" },
  ];

  return (
    <main dir="rtl" className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">طلباتي</h1>
      {orders.map((o) => (
        <div
          key={o.id}
          className="flex justify-between rounded border p-3"
        >
          <b>طلب {o.id}</b>
          <span className="text-gray-700">{`الحالة: ${labels[o.status]}`}</span>
        </div>
      ))}
    </main>
  );
}
