import { useState } from "react";
export default function Lightbox() {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button onClick={() => setOpen(true)}>View</button>
      {open && (
        <div
          className="fixed inset-0 flex items-center justify-center bg-black bg-opacity-50"
          onClick={() => setOpen(false)}
        >
          <p className="bg-white p-6">Photo</p>
        </div>
      )}
    </div>
  );
}
