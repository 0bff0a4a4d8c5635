// Choosing a file, as in the dialog that a file input opens.
import { waitFor } from "./settle";

/** The inputs whose dialog is open. Most are hidden, and a button opens it for them. */
export const asking = new WeakSet<Element>();

const SAMPLES: Record<string, () => File> = {
  "photo.png": () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
    const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (each) => each.charCodeAt(0));
    return new File([bytes], "photo.png", { type: "image/png", lastModified: Date.now() });
  },
  "notes.txt": () => new File(["Sample text\n"], "notes.txt", { type: "text/plain", lastModified: Date.now() }),
};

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
  chosen.items.add(SAMPLES[name]());
  input.files = chosen.files;
  asking.delete(input);
}
