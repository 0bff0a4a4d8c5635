import { useState } from "react";
export default function Attach() {
  const [files, setFiles] = useState([]);
  return (
    <div>
      <label htmlFor="f" className="cursor-pointer underline">
        Attach documents
      </label>
      <input
        id="f"
        type="file"
        multiple
        accept=".pdf,.docx"
        className="hidden"
        onChange={(e) => setFiles(e.target.files)}
      />
      {files.map((f) => (
        <p key={f.name}>{f.name}</p>
      ))}
    </div>
  );
}
