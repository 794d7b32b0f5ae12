import { heaviestTowards, sharesTowards } from "./blend.js";
import { clamp, ease, lerp } from "./maths.js";
import { windXChannel } from "./source.js";
import { channelWeight, falling, onsetOf, stageTowards, unturned } from "./staging.js";

/** @import { PlaceContext } from "./context.js" */
/** @import { Moment } from "./source.js" */

/** @type {(a: Float64Array, b: Float64Array) => boolean} */
const equal = (a, b) => a.every((n, i) => n === b[i]);

/** Turns from one blend to another, and holds that until the next leg starts. */
export class Leg {
  /** How the turn is staged. */
  onset = 0;
  /** Whether `to` is what the source beneath will have when the turn ends. */
  handsBack = false;

  /**
   * @param {number} start
   * @param {number} duration
   * @param {Moment} from
   * @param {Moment} to
   */
  constructor(start, duration, from, to) {
    this.start = start;
    this.duration = duration;
    this.from = from;
    this.to = to;
    this.still = from.state === to.state && from.steered === to.steered && equal(from.numbers, to.numbers) && equal(from.values, to.values);
  }

  /** @param {number} t */
  progress(t) {
    return t >= this.start + this.duration ? 1 : clamp((t - this.start) / this.duration, 0, 1);
  }

  /** @type {(t: number, out: Moment) => Moment} */
  moment(t, out) {
    const { from, to } = this;
    const p = this.progress(t);
    if (p === 1 || this.still) return out.copy(to);
    stageTowards(out.copy(from), to, p, this.onset);
    out.state = heaviestTowards(from.shares, to.shares, ease(p));
    return out.turn(from.state, to.state, p);
  }

  /** @param {number} t */
  shares(t) {
    return sharesTowards(this.from.shares, this.to.shares, ease(this.progress(t)));
  }

  /** @type {(channel: number, t: number) => number} */
  level(channel, t) {
    const p = this.progress(t);
    return p < 1 ? lerp(this.from.level(channel), this.to.level(channel), channelWeight(channel, p, this.onset)) : this.to.level(channel);
  }

  /** @type {(channel: number, from: number, to: number) => number} */
  integral(channel, from, to) {
    const target = this.to.level(channel);
    const p = this.progress(from);
    const held = target * (to - from);
    if (p === 1) return held;
    // Until the turn ends, 1 − ease of the old level is still there.
    const onset = channel >= windXChannel ? 0 : this.onset;
    const oldShare = unturned(this.progress(to), onset) - unturned(p, onset);
    return held + (this.from.level(channel) - target) * this.duration * oldShare;
  }
}

/**
 * A turn, staged if the place is.
 * @type {(context: PlaceContext, start: number, duration: number, from: Moment, to: Moment) => Leg}
 */
export function legIn(context, start, duration, from, to) {
  const leg = new Leg(start, duration, from, to);
  leg.onset = onsetOf(context, falling(from.numbers), falling(to.numbers));
  return leg;
}

/**
 * A first leg, which has always been in one blend.
 * @type {(blend: Moment) => Leg}
 */
export const holding = (blend) => new Leg(-Infinity, 0, blend, blend);
