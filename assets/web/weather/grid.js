import { lerp, rest } from "./maths.js";
import { channelSlots, groundChannels, Moment } from "./moment.js";

/** @import { Source } from "./moment.js" */
/** @import { Lag } from "./peaks.js" */

/**
 * Weather with no closed-form integral, such as a climate or a recording. A missing temperature is NaN.
 * @typedef {Pick<Source, "moment" | "level"> & {temperature: (t: number) => number}} Field
 */

export const finestStep = 15;
const groundKnots = 48;
const levels = new Float64Array(groundKnots + 4);
const sums = new Float64Array(groundKnots + 4);

/**
 * Makes a source of a field, by joining its levels on a grid of absolute time with straight lines.
 * @implements {Source}
 */
export class Gridded {
  /**
   * @param {Field} field
   * @param {Lag[]} lags
   */
  constructor(field, lags) {
    this.field = field;
    this.lags = lags;
    this.steps = channelSlots.map((_, i) => Math.max(finestStep, i < groundChannels ? Math.ceil((lags[i].rise + lags[i].fall) / groundKnots) : 0));
  }

  /** @type {Source["moment"]} */
  moment(t, out) {
    return this.field.moment(t, out);
  }

  /** @type {Source["shares"]} */
  shares(t) {
    return [{ name: this.moment(t, new Moment()).state, weight: 1 }];
  }

  /** @type {Source["level"]} */
  level(channel, t) {
    return this.field.level(channel, t);
  }

  /**
   * The level at a grid line. The ground's run a step late, so that it is never wet before the rain.
   * @type {(channel: number, index: number) => number}
   */
  knot(channel, index) {
    return this.field.level(channel, (channel < groundChannels ? index - 1 : index) * this.steps[channel]);
  }

  /** @type {Source["integral"]} */
  integral(channel, from, to) {
    const step = this.steps[channel];
    const last = Math.floor(to / step);
    let index = Math.floor(from / step);
    let sum = 0;
    for (let start = rest(from, step), left = this.knot(channel, index); index <= last; index++) {
      const right = this.knot(channel, index + 1);
      const stop = index === last ? rest(to, step) : step;
      sum += lerp(left, right, (start + stop) / (2 * step)) * (stop - start);
      left = right;
      start = 0;
    }
    return sum;
  }

  /**
   * Takes every grid line as a peak.
   * @type {Source["remembered"]}
   */
  remembered(channel, since, t) {
    const step = this.steps[channel];
    const { rise, fall } = this.lags[channel];
    const part = rest(rise, step);
    const back = Math.floor(rise / step) + 1; // the average at a line reaches this many knots back
    const first = Math.ceil(Math.max(since, t - fall) / step) - back;
    let most = 0;
    for (let i = 0; i < levels.length && (first + i) * step <= t; i++) {
      levels[i] = this.knot(channel, first + i);
      sums[i] = i ? sums[i - 1] + ((levels[i - 1] + levels[i]) / 2) * step : 0;
      if (i >= back) {
        const inner = i - back + 1;
        const sum = sums[i] - sums[inner] + lerp(levels[inner], levels[inner - 1], part / (2 * step)) * part;
        most = Math.max(most, sum / rise - (t - (first + i) * step) / fall);
      }
    }
    return most;
  }
}
