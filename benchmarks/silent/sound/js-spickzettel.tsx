export default function JsSpickzettel() {
  const rows = [
    ["String({})", "[object Object]"],
    ["[][0]", "undefined"],
    ['String(new Date("x"))', "Invalid Date"],
  ];

  return (
    <main className="mx-auto max-w-md space-y-3 p-6">
      <h1 className="text-xl font-bold">
        JavaScript-Spickzettel
      </h1>
      <p className="text-gray-600">
        Diese Ausdrücke überraschen viele Einsteiger.
      </p>
      {rows.map(([input, result], i) => (
        <div key={i} className="rounded bg-slate-100 p-3">
          <code className="block">{input}</code>
          <p className="text-sm">
            ergibt{" "}
            <code className="text-rose-800">{result}</code>
          </p>
        </div>
      ))}
    </main>
  );
}
