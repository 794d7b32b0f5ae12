import { rest } from "./maths.js";
import { Peaks } from "./peaks.js";
import { Script } from "./script.js";
import { channelSlots } from "./source.js";

/** @import { Leg } from "./leg.js" */
/** @import { Source } from "./source.js" */
/** @import { Lag } from "./peaks.js" */

/**
 * Repeats a run of legs for all time. The first leg starts at 0.
 * @implements {Source}
 */
export class Loop {
  /**
   * @param {Leg[]} legs
   * @param {number} period
   * @param {Lag[]} lags
   */
  constructor(legs, period, lags) {
    this.lap = new Script(legs);
    this.period = period;
    this.totals = channelSlots.map((_, channel) => this.lap.integral(channel, 0, period));
    const edges = legs.flatMap((leg) => [leg.start, leg.start + leg.duration]);
    this.peaks = lags.map((lag, channel) => {
      const knots = edges.flatMap((t) => [rest(t, period), rest(t + lag.rise, period)]);
      return new Peaks(this, channel, lag, [period, ...knots], () => true);
    });
  }

  /** @type {Source["moment"]} */
  moment(t, out) {
    return this.lap.moment(rest(t, this.period), out);
  }

  /** @type {Source["shares"]} */
  shares(t) {
    return this.lap.shares(rest(t, this.period));
  }

  /** @type {Source["level"]} */
  level(channel, t) {
    return this.lap.level(channel, rest(t, this.period));
  }

  /** @type {Source["integral"]} */
  integral(channel, from, to) {
    const { lap, period } = this;
    const start = rest(from, period);
    const end = start + rest(to - from, period);
    const laps = Math.floor((to - from) / period) * this.totals[channel];
    return laps + lap.integral(channel, start, Math.min(period, end)) + lap.integral(channel, 0, end - period);
  }

  /**
   * Searches one period only: an older peak has decayed further than its latest repeat.
   * @type {Source["remembered"]}
   */
  remembered(channel, since, t) {
    const now = rest(t, this.period);
    const from = now - (t - since);
    const peaks = this.peaks[channel];
    const thisLap = peaks.remembered(from, now);
    const lastLap = peaks.remembered(Math.max(now, from + this.period), now + this.period);
    return Math.max(thisLap, lastLap);
  }

  /** @type {Source["nextProbe"]} */
  nextProbe(t) {
    const phase = rest(t, this.period);
    return t + (Math.min(this.period, this.lap.nextProbe(phase)) - phase);
  }
}
