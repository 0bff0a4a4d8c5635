// Choosing a file, as in the dialog that a file input opens.
import { waitFor } from "./settle";

const TYPES: Record<string, string> = { png: "image/png", pdf: "application/pdf", txt: "text/plain" };

/** The inputs whose dialog is open. Most are hidden, and a button opens it for them. */
export const asking = new WeakSet<Element>();

/** A real picture, or else a line of text under that name. */
function sample(name: string): File {
  const options = { type: TYPES[name.split(".").at(-1)!], lastModified: Date.now() };
  if (options.type !== TYPES.png) return new File(["Sample text\n"], name, options);
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
  return new File(
    [Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (each) => each.charCodeAt(0))],
    name,
    options,
  );
}

export function installFiles(): void {
  window.addEventListener("click", (event) => {
    if (event.defaultPrevented || !(event.target instanceof HTMLInputElement) || event.target.type !== "file") return;
    event.preventDefault();
    asking.add(event.target);
  });
  for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer"] as const) {
    const real = FileReader.prototype[name];
    FileReader.prototype[name] = function (...given: [Blob]) {
      real.apply(this, given);
      waitFor(new Promise((resolve) => this.addEventListener("loadend", resolve, { once: true })));
    };
  }
}

export function chooseFile(input: HTMLInputElement, name: string): void {
  const chosen = new DataTransfer();
  chosen.items.add(sample(name));
  input.files = chosen.files;
  asking.delete(input);
}
