import { Leg } from "./leg.js";
import { countUpTo } from "./maths.js";
import { Peaks } from "./peaks.js";

/** @import { Source } from "./source.js" */
/** @import { Lag } from "./peaks.js" */

/**
 * A run of parts in order of time. Each is a leg, or hands over to the source beneath.
 * @implements {Source}
 */
export class Script {
  /** @type {number[]} */
  starts = [];
  /** @type {(Leg | Source)[]} */
  parts = [];
  /** @type {Lag[]} */
  lags = [];
  /** @type {Peaks[]} */
  peaks = [];

  /** @param {Leg[]} legs */
  constructor(legs) {
    for (const leg of legs) this.add(leg.start, leg);
  }

  /**
   * Makes a part the last, in place of any that start later.
   * @param {number} start
   * @param {Leg | Source} part
   */
  add(start, part) {
    this.starts.length = this.parts.length = countUpTo(this.starts, start);
    this.starts.push(start);
    this.parts.push(part);
    return this;
  }

  /**
   * Readies the finished script for the ground, by searching wherever a turn is inside its averaging window.
   * @param {Lag[]} lags
   */
  withGround(lags) {
    const edges = this.parts.flatMap((part, i) => {
      const start = this.starts[i];
      return part instanceof Leg && start + part.duration < this.end(i) ? [start, start + part.duration] : [start];
    }).filter(Number.isFinite);
    this.lags = lags;
    this.peaks = lags.map((lag, channel) => new Peaks(this, channel, lag, edges.flatMap((t) => [t, t + lag.rise]), (t) => {
      const i = this.find(t);
      return this.parts[i] instanceof Leg || t < this.starts[i] + lag.rise;
    }));
    return this;
  }

  /** @param {number} t */
  find(t) {
    return Math.max(0, countUpTo(this.starts, t) - 1);
  }

  /** @param {number} i */
  end(i) {
    return i + 1 < this.starts.length ? this.starts[i + 1] : Infinity;
  }

  /** @type {Source["moment"]} */
  moment(t, out) {
    return this.parts[this.find(t)].moment(t, out);
  }

  /** @type {Source["shares"]} */
  shares(t) {
    return this.parts[this.find(t)].shares(t);
  }

  /** @type {Source["level"]} */
  level(channel, t) {
    return this.parts[this.find(t)].level(channel, t);
  }

  /** @type {Source["integral"]} */
  integral(channel, from, to) {
    let sum = 0;
    for (let i = this.find(from); from < to; i++) {
      const until = Math.min(to, this.end(i));
      sum += this.parts[i].integral(channel, from, until);
      from = until;
    }
    return sum;
  }

  /** @type {Source["remembered"]} */
  remembered(channel, since, t) {
    const { rise, fall } = this.lags[channel];
    let most = this.peaks[channel].remembered(since, t);
    for (let i = this.find(since); i < this.parts.length && this.starts[i] <= t; i++) {
      // The base's peaks count once nothing of the legs before is left in the average.
      const part = this.parts[i];
      const from = Math.max(since, this.starts[i] + rise);
      const until = Math.min(t, this.end(i));
      if (!(part instanceof Leg) && from <= until) most = Math.max(most, part.remembered(channel, from, until) - (t - until) / fall);
    }
    return most;
  }

  /**
   * Within one turn every weight moves one way, so no state returns.
   * @type {Source["nextProbe"]}
   */
  nextProbe(t) {
    const i = this.find(t);
    const part = this.parts[i];
    if (!(part instanceof Leg)) return Math.min(this.end(i), part.nextProbe(t));
    // The next leg may begin in another state, so look just before it too.
    const before = this.end(i) - 0.002;
    return t < before ? before : this.end(i);
  }
}
