import { fixedOne, instant, rest } from "./maths.js";
import { hash } from "./noise.js";
import { budgetOf } from "./quality.js";
import { intensityAt, repeatSeconds } from "./volume.js";

/** @import { Quality, Volume } from "../squall.js" */

/** Spreads any first n phases evenly. */
export const goldenStep = 0x9e3779b9;
const fadeSpan = Math.floor(fixedOne / 10);
const snowSway = 0.3;

/**
 * A sine made of two parabolas, over a phase that wraps. Its height is 2²⁸.
 * @type {(phase: number) => number}
 */
const wave = (phase) => Math.imul(phase >> 16, 32768 - Math.abs(phase >> 16));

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
    const scatter = this.#scatter;
    const exact = (out.length / 4) * Math.min(1, intensityAt(volume, t));
    const count = Math.ceil(exact) | 0;
    if (count <= 0) return 0;
    if (volume.seed !== this.#seed || count > this.#seeded) this.#sow(volume.seed, count);

    const { position, bounds, wind } = volume;
    const snow = volume.kind === "snow";
    const fall = snow ? 12 : 4;
    const falls = repeatSeconds / fall;
    const clock = Math.floor((rest(instant(t) - volume.epochSeconds, repeatSeconds) / fall) * fixedOne);
    const wholeFalls = Math.floor(clock / fixedOne) | 0;
    const part = clock | 0;
    const sizeX = (2 * bounds[0]) / fixedOne, sizeY = (2 * bounds[1]) / fixedOne, sizeZ = (2 * bounds[2]) / fixedOne;
    const west = position[0] - bounds[0], top = position[1] + bounds[1], north = position[2] - bounds[2];
    const windX = (wind[0] * fall) / (2 * bounds[0]), windZ = (wind[1] * fall) / (2 * bounds[2]);
    const swayX = Math.trunc(snowSway / sizeX / 4096) / 65536, swayZ = Math.trunc(snowSway / sizeZ / 4096) / 65536;

    for (let d = 0, o = 0; o < 4 * count; d += 5, o += 4) {
      const phase = scatter[d], stepX = scatter[d + 3], stepZ = scatter[d + 4];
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
      out[o + 3] = Math.min(fallen ^ (fallen >> 31), fadeSpan) * (1 / fadeSpan);
    }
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
