import { fixedOne, hash, instant, rest } from "./maths.js";
import { budgetOf } from "./quality.js";
import { fallSeconds, repeatSeconds } from "./tables.js";
import { intensityAt } from "./volume.js";

/** @import { Quality, Volume } from "../squall.js" */

/** Spreads any first n phases evenly. */
export const goldenStep = 0x9e3779b9;
const fadeSpan = Math.floor(fixedOne / 10);
const snowSway = 0.3;
/** Given one long loop, V8 compiles only the loop, and boxes the numbers before it on every call. */
const batch = 64;

/**
 * A sine made of two parabolas, over a phase that wraps. Its height is 2²⁸.
 * @type {(phase: number) => number}
 */
const wave = (phase) => Math.imul(phase >> 16, 32768 - Math.abs(phase >> 16));

/** The volume being sampled. Its corner is the top north-west one, and its clock counts falls in steps of 2⁻³². */
const box = { falls: 0, clock: 0, size: new Float64Array(3), corner: new Float64Array(3), wind: new Float64Array(2) };

/**
 * Places the drops from one index up to another.
 * @type {(scatter: Int32Array, out: Float32Array, from: number, to: number, snow: boolean) => void}
 */
function place(scatter, out, from, to, snow) {
  const falls = box.falls | 0;
  const wholeFalls = Math.floor(box.clock / fixedOne) | 0;
  const part = box.clock | 0;
  const sizeX = box.size[0];
  const sizeY = box.size[1];
  const sizeZ = box.size[2];
  const west = box.corner[0];
  const top = box.corner[1];
  const north = box.corner[2];
  const windX = box.wind[0];
  const windZ = box.wind[1];
  const swayX = Math.trunc(snowSway / sizeX / 4096) / 65536;
  const swayZ = Math.trunc(snowSway / sizeZ / 4096) / 65536;
  const span = fadeSpan | 0;
  const perSpan = 1 / span;

  for (let i = from; i < to; i++) {
    // No pool is as long as the mask, which spares V8 a test for overflow at every index.
    const d = 5 * (i & 0xffff);
    const o = 4 * (i & 0xffff);
    const phase = scatter[d];
    const stepX = scatter[d + 3];
    const stepZ = scatter[d + 4];
    const fallen = (part + phase) | 0;
    let round = wholeFalls + (((part & phase) | ((part | phase) & ~fallen)) >>> 31); // the carry
    if (round >= falls) round -= falls;
    const down = fallen >>> 0;
    let x = (scatter[d + 1] + Math.imul(round, stepX) + ((down * windX) | 0)) | 0;
    let z = (scatter[d + 2] + Math.imul(round, stepZ) + ((down * windZ) | 0)) | 0;
    if (snow) {
      x = (x + (Math.floor(wave(Math.imul(3, fallen) + stepZ) * swayX) | 0)) | 0;
      z = (z + (Math.floor(wave(Math.imul(2, fallen) + stepX) * swayZ) | 0)) | 0;
    }
    out[o] = west + (x >>> 0) * sizeX;
    out[o + 1] = top - down * sizeY;
    out[o + 2] = north + (z >>> 0) * sizeZ;
    out[o + 3] = Math.min(fallen ^ (fallen >> 31), span) * perSpan;
  }
}

/** A drop's numbers are fractions of 2³², so that they wrap by overflowing. */
export class DropPool {
  /** For each drop: its phase, where its first fall starts, and how far on each later one does. */
  #scatter;
  #seed = 0;
  #seeded = 0;

  /** @param {Quality} [quality] */
  constructor(quality) {
    const limit = budgetOf(quality).volume;
    this.drops = new Float32Array(4 * limit);
    this.#scatter = new Int32Array(5 * limit);
  }

  /** @type {(volume: Volume, t: number) => number} */
  sample(volume, t) {
    const out = this.drops;
    const exact = (out.length / 4) * Math.min(1, intensityAt(volume, t));
    const count = Math.ceil(exact) | 0;
    if (count <= 0) return 0;
    if (volume.seed !== this.#seed || count > this.#seeded) this.#sow(volume.seed, count);

    const { position, bounds, wind } = volume;
    const snow = volume.kind === "snow";
    const fall = fallSeconds[volume.kind];
    box.falls = repeatSeconds / fall;
    box.clock = Math.floor((rest(instant(t) - volume.epochSeconds, repeatSeconds) / fall) * fixedOne);
    for (let i = 0; i < 3; i++) {
      box.size[i] = (2 * bounds[i]) / fixedOne;
      box.corner[i] = position[i] + (i === 1 ? bounds[i] : -bounds[i]);
    }
    for (let i = 0; i < 2; i++) box.wind[i] = (wind[i] * fall) / (2 * bounds[2 * i]);
    for (let from = 0; from < count; from += batch) place(this.#scatter, out, from, Math.min(count, from + batch), snow);
    out[4 * count - 1] *= exact - (count - 1);
    return count;
  }

  /**
   * @param {number} seed
   * @param {number} count
   */
  #sow(seed, count) {
    for (let i = seed === this.#seed ? this.#seeded : 0; i < count; i++) {
      this.#scatter[5 * i] = hash(seed, 0) + Math.imul(i, goldenStep);
      for (let k = 1; k < 5; k++) this.#scatter[5 * i + k] = hash(seed, 4 * i + k);
    }
    this.#seed = seed;
    this.#seeded = count;
  }
}
