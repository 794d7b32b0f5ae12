// A peak is an instant after which the averaged level falls faster than the ground can dry,
// so that the ground leaves it and dries at its own pace.

import { countUpTo, lerp } from "./maths.js";

/** @import { Source } from "./moment.js" */

/**
 * The level is averaged over the last `rise` seconds; the ground is the highest earlier average,
 * less its age over `fall`.
 * @typedef {{rise: number, fall: number}} Lag
 */

/** @type {(source: Source, channel: number, lag: Lag, t: number) => number} */
export function average(source, channel, lag, t) {
  const from = t - lag.rise;
  return source.integral(channel, from, t) / (t - from);
}

export class Peaks {
  /**
   * Searches between each two knots whose middle is wanted. Between knots the average is smooth.
   * @param {Source} source
   * @param {number} channel
   * @param {Lag} lag
   * @param {number[]} knots
   * @param {(middle: number) => boolean} wanted
   */
  constructor(source, channel, lag, knots, wanted) {
    this.fall = lag.fall;
    /** @type {number[]} */
    this.times = [];
    /** @type {number[]} */
    this.levels = [];
    const keepsUp = (/** @type {number} */ t) => source.level(channel, t) - source.level(channel, t - lag.rise) >= -lag.rise / lag.fall;
    const sorted = [...new Set(knots)].sort((a, b) => a - b);
    for (let i = 1; i < sorted.length; i++) {
      if (!wanted((sorted[i - 1] + sorted[i]) / 2)) continue;
      let before = sorted[i - 1];
      for (let probe = 1, keptUp = keepsUp(before); probe <= 16; probe++) {
        const t = lerp(sorted[i - 1], sorted[i], probe / 16);
        const stillKeepsUp = keepsUp(t);
        if (keptUp && !stillKeepsUp) {
          for (let n = 0, after = t; n < 24; n++) {
            const middle = (before + after) / 2;
            if (keepsUp(middle)) before = middle;
            else after = middle;
          }
          this.times.push(before);
          this.levels.push(average(source, channel, lag, before));
        }
        before = t;
        keptUp = stillKeepsUp;
      }
    }
  }

  /** @type {(since: number, t: number) => number} */
  remembered(since, t) {
    let most = 0;
    for (let i = countUpTo(this.times, t) - 1; i >= 0 && this.times[i] >= since; i--) {
      most = Math.max(most, this.levels[i] - (t - this.times[i]) / this.fall);
    }
    return most;
  }
}
