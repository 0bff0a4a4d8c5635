export default function ContaResumo() {
  const rows = [
    ["Saldo disponível", "R$ 2.480,00"],
    ["Fatura atual", "R$ 615,30"],
    ["Investimentos", "R$ 9.100,00"],
  ];

  return (
    <main className="min-h-screen bg-white p-6 text-gray-900 dark:bg-gray-900 dark:text-white">
      <div className="mx-auto max-w-md">
        <h1 className="text-xl font-bold">Resumo da conta</h1>
        <dl className="mt-4 space-y-3">
          {rows.map(([k, v]) => (
            <div
              key={k}
              className="rounded bg-gray-100 p-4 dark:bg-gray-800"
            >
              <dt className="text-sm">{k}</dt>
              <dd className="text-xl font-bold text-gray-800">{v}</dd>
            </div>
          ))}
        </dl>
      </div>
    </main>
  );
}
