// A peak is an instant after which the averaged level falls faster than the ground can dry,
// so that the ground leaves it and dries at its own pace.

import { countUpTo, lerp } from "./maths.js";

/** @import { Source } from "./source.js" */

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

const probes = 16;

/**
 * Reports whether the ground can dry as fast as the average falls at t.
 * @type {(source: Source, channel: number, lag: Lag, t: number) => boolean}
 */
const keepsUp = (source, channel, lag, t) => source.level(channel, t) - source.level(channel, t - lag.rise) >= -lag.rise / lag.fall;

/**
 * Returns the last instant at which the ground keeps up, between one where it does and one where it does not.
 * @type {(source: Source, channel: number, lag: Lag, before: number, after: number) => number}
 */
function bisect(source, channel, lag, before, after) {
  for (let n = 0; n < 24; n++) {
    const middle = (before + after) / 2;
    if (keepsUp(source, channel, lag, middle)) before = middle;
    else after = middle;
  }
  return before;
}

export class Peaks {
  /** @type {number[]} */
  times = [];
  /** @type {number[]} */
  levels = [];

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
    const sorted = [...new Set(knots)].sort((a, b) => a - b);
    for (let i = 1; i < sorted.length; i++) {
      if (!wanted((sorted[i - 1] + sorted[i]) / 2)) continue;
      let before = sorted[i - 1];
      let keptUp = keepsUp(source, channel, lag, before);
      for (let probe = 1; probe <= probes; probe++) {
        const t = lerp(sorted[i - 1], sorted[i], probe / probes);
        const stillKeepsUp = keepsUp(source, channel, lag, t);
        if (keptUp && !stillKeepsUp) {
          const peak = bisect(source, channel, lag, before, t);
          this.times.push(peak);
          this.levels.push(average(source, channel, lag, peak));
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
