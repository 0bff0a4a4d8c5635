// In the page around the frame: marks for a screenshot, and several screenshots as one.

const RED = "#ff0040";
const MARGIN = 4;
const LABEL_HEIGHT = 18;
const GAP = 8;

type Mark = [label: string, left: number, top: number, right: number, bottom: number];

const clamp = (value: number, most: number) => Math.min(Math.max(value, 0), most);

export function unmark(): void {
  for (const each of document.querySelectorAll("mark")) each.remove();
}

export function mark(frame: HTMLElement, marks: Mark[]): void {
  const { offsetWidth: width, offsetHeight: height } = frame;
  const add = (css: string, text = "") => {
    const element = document.body.appendChild(document.createElement("mark"));
    element.style.cssText = `position:fixed;box-sizing:border-box;background:none;${css}`;
    element.textContent = text;
    return element;
  };
  add(`inset:0 0 0 ${width}px;background:#777`);
  const labels: DOMRect[] = [];
  for (const [label, ...place] of marks) {
    const [left, top] = [clamp(place[0] - MARGIN, width - 2 * MARGIN), clamp(place[1] - MARGIN, height - 2 * MARGIN)];
    const [right, bottom] = [clamp(place[2] + MARGIN, width), clamp(place[3] + MARGIN, height)];
    add(`left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px;border:3px solid ${RED}`);
    const x = right < innerWidth - 220 ? right : left;
    let y = x === right ? top : bottom < height - LABEL_HEIGHT ? bottom : top;
    while (labels.some((each) => Math.abs(each.top - y) < LABEL_HEIGHT && each.left < x + 220 && x < each.right))
      y += LABEL_HEIGHT;
    const look = `background:${RED};color:white;padding:0 4px;font:bold 12px/${LABEL_HEIGHT}px sans-serif`;
    labels.push(add(`left:${x}px;top:${y}px;white-space:nowrap;${look}`, label).getBoundingClientRect());
  }
}

/** JPEG images in base64, one below the other. */
export async function stack(encoded: string[]): Promise<string> {
  const decode = (text: string) =>
    createImageBitmap(new Blob([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))]));
  const images = await Promise.all(encoded.map(decode));
  const [{ width, height }] = images;
  const canvas = Object.assign(document.createElement("canvas"), {
    width,
    height: images.length * (height + GAP) - GAP,
  });
  images.forEach((image, at) => canvas.getContext("2d")!.drawImage(image, 0, at * (height + GAP)));
  return canvas.toDataURL("image/jpeg", 0.8).split(",")[1];
}
