import { useEffect, useState } from "react";

export default function HozonToast() {
  const [memo, setMemo] = useState("");
  const [toast, setToast] = useState(false);

  useEffect(() => {
    if (!toast) return;
    const t = setTimeout(() => setToast(false), 2000);
    return () => clearTimeout(t);
  }, [toast]);

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">今日のメモ</h1>
      <textarea
        aria-label="メモ"
        value={memo}
        onChange={(e) => setMemo(e.target.value)}
        className="h-32 w-full rounded border p-2"
      />
      <button
        onClick={() => setToast(true)}
        className="rounded bg-blue-700 px-4 py-2 text-white"
      >
        保存
      </button>
      {toast && (
        <p
          role="status"
          className="fixed bottom-4 right-4 rounded bg-gray-900 p-3 text-white"
        >
          保存しました
        </p>
      )}
    </main>
  );
}
