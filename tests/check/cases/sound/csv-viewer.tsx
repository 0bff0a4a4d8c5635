import { useRef, useState } from "react";
export default function CsvViewer() {
  const [rows, setRows] = useState<string[][]>([]);
  const [over, setOver] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const read = (file?: File) => {
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () =>
      setRows(
        String(reader.result)
          .trim()
          .split(/\r?\n/)
          .map((l) => l.split(",")),
      );
    reader.readAsText(file);
  };
  return (
    <div className="p-6">
      <div
        onClick={() => input.current?.click()}
        onDragOver={(e) => {
          e.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(e) => {
          e.preventDefault();
          read(e.dataTransfer.files[0]);
        }}
        data-over={over}
        className="rounded-xl border-2 border-dashed p-10 data-[over=true]:border-blue-500"
      >
        Drop a CSV here, or click to browse
        <input ref={input} type="file" accept=".csv" className="hidden" onChange={(e) => read(e.target.files?.[0])} />
      </div>
      <table>
        {rows.length > 0 && (
          <tbody>
            {rows.map((r, i) => (
              <tr key={i}>
                {r.map((c, j) => (
                  <td key={j}>{c}</td>
                ))}
              </tr>
            ))}
          </tbody>
        )}
      </table>
    </div>
  );
}
