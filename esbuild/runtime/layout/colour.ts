// Colours, as the browser mixes them.

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Colour = [number, number, number, number];

const IN_A_GRADIENT = /\b(?:rgba?|oklch|oklab|lab|lch|color)\([^()]*\)/g;
const known = new Map<string, Colour>([["rgba(0, 0, 0, 0)", [0, 0, 0, 0]]]);
let canvas: OffscreenCanvasRenderingContext2D | undefined;

/** A computed colour may be in any colour space, and a canvas knows them all. */
export function colourOf(computed: string): Colour {
  if (!known.has(computed)) {
    canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = "transparent";
    canvas.fillStyle = computed;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
    known.set(computed, [red, green, blue, alpha / 255]);
  }
  return known.get(computed)!;
}

export const stopsOf = (gradient: string) => (gradient.match(IN_A_GRADIENT) ?? []).map(colourOf);

/** `below` is opaque. */
export function over(above: Colour, below: Colour, opacity = 1): Colour {
  const alpha = above[3] * opacity;
  const mix = (at: number) => above[at] * alpha + below[at] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

export function luminanceOf(colour: Colour): number {
  const [red, green, blue] = colour.map((each) => (each <= 10 ? each / 3294.6 : ((each / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio, from 1 to 21. */
export function contrastOf(a: Colour, b: Colour): number {
  const [one, other] = [luminanceOf(a) + 0.05, luminanceOf(b) + 0.05];
  return Math.max(one / other, other / one);
}

export const distanceOf = (a: Colour, b: Colour) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export const hexOf = (colour: Colour) =>
  `#${[0, 1, 2].map((at) => Math.round(colour[at]).toString(16).padStart(2, "0")).join("")}`;
