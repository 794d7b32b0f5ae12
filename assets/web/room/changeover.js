/** @import { Package, Query, Sample } from "../squall.js" */

/** The seconds that a change-over takes. */
const duration = 1.5;

/** A world, and the one that it is fading in over. That one may still be fading in itself. */
export class Changeover {
  /** @type {Sample | undefined} The old world's sample, reused from frame to frame. */
  #scratch;
  #scratchPlace = "";

  /**
   * @param {Package} world
   * @param {number} [start]
   * @param {Changeover} [from]
   */
  constructor(world, start = -Infinity, from) {
    this.world = world;
    this.start = start;
    this.from = from;
  }

  /**
   * Returns the weight of this world, from 0 to 1. At 1 it drops the world before, so that it can be freed.
   * @param {number} time
   */
  fade(time) {
    const progress = this.from ? Math.max(0, (time - this.start) / duration) : 1;
    if (progress < 1) return progress * progress * (3 - 2 * progress);
    this.from = undefined;
    return 1;
  }

  /** @type {(place: string | undefined, time: number, query?: Query, into?: Sample) => Sample} */
  sample(place, time, query, into) {
    const sample = this.world.sampler(place).at(time, query, into);
    const weight = this.fade(time);
    if (!this.from?.world.places.includes(sample.place)) return sample;
    const scratch = this.#scratchPlace === sample.place ? this.#scratch : undefined;
    const pointOnly = query?.point && { point: query.point };
    const old = this.from.sample(sample.place, time, pointOnly, scratch);
    this.#scratch = old;
    this.#scratchPlace = sample.place;
    const veer = ((((sample.look.windFrom - old.look.windFrom) % 360) + 540) % 360) - 180; // the short way round
    mix(old.conditions, sample.conditions, weight);
    mix(old.look, sample.look, weight);
    mix(old.ground, sample.ground, weight);
    if (old.values && sample.values) mix(old.values, sample.values, weight);
    sample.look.windFrom = (old.look.windFrom + veer * weight + 360) % 360;
    return sample;
  }
}

/**
 * Moves each number in `to` back towards `from`, if that has it.
 * @type {(from: any, to: any, weight: number) => void}
 */
function mix(from, to, weight) {
  for (const key in to) {
    if (from[key] === undefined) continue;
    if (typeof to[key] === "number") to[key] = from[key] + (to[key] - from[key]) * weight;
    else mix(from[key], to[key], weight);
  }
}
