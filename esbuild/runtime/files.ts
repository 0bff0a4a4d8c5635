// Choosing a file, as in the dialog that a file input opens.
import { waitFor } from "./settle";

const TYPES: Record<string, string> = { png: "image/png", pdf: "application/pdf", txt: "text/plain" };

/** The inputs whose dialog is open. Most are hidden, and a button opens it for them. */
export const asking = new WeakSet<Element>();

/** Samples whose bytes are not what the field is for. Code that parses one would crash by our fault, so it waits. */
const unreadable = new WeakSet<Blob>();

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
  for (const name of ["text", "arrayBuffer"] as const) {
    const real: () => Promise<any> = Blob.prototype[name];
    Blob.prototype[name] = function () {
      if (unreadable.has(this)) return new Promise(() => {});
      const read = real.call(this);
      waitFor(read);
      return read;
    };
  }
  for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer"] as const) {
    const real = FileReader.prototype[name];
    FileReader.prototype[name] = function (...given: [Blob]) {
      if (name !== "readAsDataURL" && unreadable.has(given[0])) return;
      real.apply(this, given);
      waitFor(new Promise((resolve) => this.addEventListener("loadend", resolve, { once: true })));
    };
  }
}

export function chooseFile(input: HTMLInputElement, name: string): void {
  const chosen = new DataTransfer();
  chosen.items.add(sample(name));
  input.files = chosen.files;
  const [file] = input.files;
  if (file.type !== TYPES.txt && !(file.type === TYPES.png && /image|png/.test(input.accept))) unreadable.add(file);
  asking.delete(input);
}
