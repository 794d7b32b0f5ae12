// Two numbers in [0, 1) from one hash.
/** @type {(hash: number) => number} */
export const high = (hash) => (hash >>> 16) / 65536;
/** @type {(hash: number) => number} */
export const low = (hash) => (hash & 0xffff) / 65536;

export const bearings = 1024;
/** The cosine and the sine of each bearing. */
export const circle = Float64Array.from({ length: 2 * bearings }, (_, i) => (i % 2 ? Math.sin : Math.cos)((2 * Math.PI * (i >> 1)) / bearings));

// With x as drag × age, a particle has moved by velocity × age × coast + acceleration × age² × fall.
// Both are tabulated up to where e⁻ˣ no longer matters.
const steps = 64;
const end = 20;
const coasts = Float64Array.from({ length: steps * end + 1 }, (_, i) => (i ? -Math.expm1(-i / steps) / (i / steps) : 1));
const falls = coasts.map((coast, i) => (i ? (1 - coast) / (i / steps) : 0.5));

/** @type {(table: Float64Array, x: number) => number} */
const lookUp = (table, x) => table[x | 0] + (table[(x | 0) + 1] - table[x | 0]) * (x - (x | 0));

/** @type {(x: number) => number} */
export const coasting = (x) => (x >= end ? 1 / x : lookUp(coasts, x * steps));
/** @type {(x: number) => number} */
export const falling = (x) => (x >= end ? (x - 1) / (x * x) : lookUp(falls, x * steps));

/**
 * A sine made of two parabolas, with a period of 1. It takes no negative number.
 * @type {(turns: number) => number}
 */
export function wave(turns) {
  const x = 2 * (turns - Math.floor(turns)) - 1;
  return 4 * x * (1 - Math.abs(x));
}
