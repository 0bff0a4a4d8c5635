export async function contentsOf(file: File, how: "readAsText" | "readAsDataURL") {
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done })[how](file));
  if (reader.error) throw new Error(`${file.name} could not be read. If it has changed, choose it again.`);
  return reader.result as string;
}

/** Hands a file to the browser's downloads. */
export function save(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
