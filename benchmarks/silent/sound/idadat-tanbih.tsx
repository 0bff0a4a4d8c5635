import { useState } from "react";

export default function IdadatTanbih() {
  const [on, setOn] = useState(true);

  return (
    <main dir="rtl" className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">إعدادات التنبيهات</h1>
      <label className="flex cursor-pointer items-center justify-between rounded border p-3">
        تنبيهات البريد
        <input
          type="checkbox"
          className="peer sr-only"
          checked={on}
          onChange={(e) => setOn(e.target.checked)}
        />
        <span className="flex h-6 w-11 rounded-full bg-gray-400 p-1 peer-checked:justify-end peer-checked:bg-green-700 peer-focus-visible:ring-2">
          <span className="size-4 rounded-full bg-white" />
        </span>
      </label>
      <p className="text-gray-600">
        {on ? "التنبيهات مفعلة" : "التنبيهات متوقفة"}
      </p>
    </main>
  );
}
