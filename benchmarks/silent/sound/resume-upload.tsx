import { useState } from "react";
import { Plus } from "lucide-react";

export default function ResumeUpload() {
  const [name, setName] = useState("");

  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-xl font-bold">Attach your resume</h1>
      <div className="relative rounded-xl border-2 border-dashed p-8 text-center focus-within:ring-2">
        <Plus className="mx-auto" />
        <p>Drop a PDF here or browse</p>
        <input
          type="file"
          accept=".pdf"
          aria-label="Resume"
          onChange={(e) => setName(e.target.files?.[0]?.name ?? "")}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
        />
      </div>
      <p className="truncate text-sm text-gray-600">
        {name || "No file chosen yet"}
      </p>
    </main>
  );
}
