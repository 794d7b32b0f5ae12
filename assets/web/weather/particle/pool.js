import { instant } from "../maths.js";
import { emit, stride } from "./emit.js";
import { systemOf } from "./system.js";

/** @import { Sampler, Vec2, Vec3 } from "../../squall.js" */

/** The wind now is its mean over this many seconds. */
const span = 0.125;
/** @type {Vec2} */
const wind = [0, 0];

// A sort key is two digits of a squared distance's bits, which tells distances apart to 1 in 30,000.
const digitBits = 11;
const counts = new Uint32Array(1 << digitBits);

export class ParticlePool {
  /** @readonly */
  static stride = stride;

  particles = new Float32Array(0);
  #budget;
  #living = new Float32Array(0);
  #distances = new Float32Array(0);
  #keys = new Uint32Array(0);
  #order = new Uint32Array(0);
  #spare = new Uint32Array(0);

  /** @param {number} budget */
  constructor(budget) {
    this.#budget = Math.max(0, budget);
  }

  /** @type {(sampler: Sampler, t: number, eye?: Readonly<Vec3>) => number} */
  sample(sampler, t, eye) {
    const system = systemOf(sampler.place);
    if (!system.demand) return 0;
    this.#makeRoom(Math.min(system.demand, this.#budget));
    t = instant(t);
    sampler.windTravel(t - span / 2, t + span / 2, wind);
    wind[0] /= span;
    wind[1] /= span;
    let count = 0;
    for (const emission of system.emissions) {
      count = emit(emission, eye ? this.#living : this.particles, count, sampler, t, system.thinning(this.#budget), wind);
    }
    if (eye) this.#sort(count, eye);
    return count;
  }

  /** @param {number} n */
  #makeRoom(n) {
    if (n <= this.#order.length) return;
    this.particles = new Float32Array(stride * n);
    this.#living = new Float32Array(stride * n);
    this.#distances = new Float32Array(n);
    this.#keys = new Uint32Array(this.#distances.buffer);
    this.#order = new Uint32Array(n);
    this.#spare = new Uint32Array(n);
  }

  /**
   * A radix sort, which keeps the order of particles at one distance.
   * @type {(count: number, eye: Readonly<Vec3>) => void}
   */
  #sort(count, eye) {
    const living = this.#living;
    const keys = this.#keys;
    const order = this.#order;
    for (let i = 0, at = 0; i < count; i++, at += stride) {
      const x = living[at] - eye[0];
      const y = living[at + 1] - eye[1];
      const z = living[at + 2] - eye[2];
      this.#distances[i] = x * x + y * y + z * z;
      keys[i] = (~keys[i] << 1) >>> (32 - 2 * digitBits);
      order[i] = i;
    }
    this.#scatter(this.#spare, order, count, 0);
    this.#scatter(order, this.#spare, count, digitBits);
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < stride; k++) this.particles[stride * i + k] = living[stride * order[i] + k];
    }
  }

  /** @type {(to: Uint32Array, from: Uint32Array, count: number, shift: number) => void} */
  #scatter(to, from, count, shift) {
    const keys = this.#keys;
    const mask = counts.length - 1;
    counts.fill(0);
    for (let i = 0; i < count; i++) counts[(keys[i] >> shift) & mask]++;
    for (let digit = 1; digit <= mask; digit++) counts[digit] += counts[digit - 1];
    for (let i = count - 1; i >= 0; i--) to[--counts[(keys[from[i]] >> shift) & mask]] = from[i];
  }
}
