// Randomness that is the same in every check.
import { replace } from "./stubs";

let state = 0;

export const randomness = () => state;
export const seedRandom = (seed: number) => void (state = seed);

/** What a package draws while it loads must not change what the component draws, as it may load early or late. */
export function apart<T>(work: () => T): T {
  const before = state;
  try {
    return work();
  } finally {
    state = before;
  }
}

/** A counter, scrambled by the finaliser of MurmurHash3. */
function next(): number {
  let bits = (state = (state + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function installRandom(): void {
  Math.random = () => (next() + next() / 2 ** 32) / 2 ** 32;
  replace(crypto, "getRandomValues", (array: ArrayBufferView) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(next));
    return array;
  });
  replace(crypto, "randomUUID", () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (next() % 16).toString(16)),
  );
}
