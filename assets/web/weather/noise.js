import { fixedOne } from "./maths.js";

/**
 * Mixes a seed and a value into 32 well-scattered bits. Both are taken modulo 2³².
 * @param {number} seed
 * @param {number} value
 */
export function hash(seed, value) {
  let h = (Math.imul(seed, 0x9e3779b1) + Math.imul(value, 0x85ebca6b) + 0x27d4eb2f) | 0;
  h = (Math.imul(h ^ (h >>> 16), 0x7feb352d) + (seed | 0)) | 0;
  h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
  return (h ^ (h >>> 16)) >>> 0;
}

/**
 * Hashes a step of a grid in time, which may be negative or need more than 32 bits.
 * @type {(seed: number, step: number) => number}
 */
export const hashAt = (seed, step) => hash(seed + Math.imul(Math.floor(step / fixedOne), 0x632be5ab), step);

/** @type {(hash: number) => number} */
export const unit = (hash) => hash / fixedOne;
