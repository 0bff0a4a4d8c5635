import { useState, type CSSProperties } from "react";

const GRID = 80;
const MOST_ZOOM = 3;
const MARGIN = 0.04;
/** That of a tile, which shows the top left of a picture of another shape. */
const SHAPE = 16 / 9;

/** The style that magnifies whatever differs from the bottom right corner. */
function closeUp(image: HTMLImageElement): CSSProperties {
  const canvas = new OffscreenCanvas(GRID, GRID).getContext("2d", { willReadFrequently: true })!;
  canvas.imageSmoothingQuality = "high";
  const width = Math.min(image.naturalWidth, image.naturalHeight * SHAPE);
  canvas.drawImage(image, 0, 0, width, width / SHAPE, 0, 0, GRID, GRID);
  const { data } = canvas.getImageData(0, 0, GRID, GRID);
  const green = (cell: number) => data[cell * 4 + 1]!;
  const drawn = [...Array(GRID ** 2).keys()].filter((cell) => Math.abs(green(cell) - green(GRID ** 2 - 1)) > 2);
  if (!drawn.length) return {};

  const spans = [drawn.map((cell) => cell % GRID), drawn.map((cell) => Math.floor(cell / GRID))].map((cells) => {
    const [from, to] = [Math.min(...cells) / GRID, (Math.max(...cells) + 1) / GRID];
    return { middle: (from + to) / 2, size: to - from + 2 * MARGIN };
  });
  const seen = Math.max(1 / MOST_ZOOM, ...spans.map(({ size }) => size));
  if (seen >= 1) return {};
  const origin = spans.map(({ middle }) => `clamp(0%, ${(100 * (middle - seen / 2)) / (1 - seen)}%, 100%)`);
  return { scale: 1 / seen, transformOrigin: origin.join(" ") };
}

/** A screenshot is of the whole window, in which a small component would be a speck. */
export function Thumbnail({ previewId }: { previewId: string }) {
  const [style, setStyle] = useState<CSSProperties>();
  return (
    <img
      src={`/gepa/preview/${previewId}/screenshot`}
      alt=""
      loading="lazy"
      style={style}
      onLoad={(event) => setStyle(closeUp(event.currentTarget))}
    />
  );
}
