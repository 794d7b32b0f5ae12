import { conditionCount, slot } from "./conditions.js";
import { degree, lerp } from "./maths.js";

/** @import { Shares } from "./blend.js" */

// A channel is one number of the weather that has to be known over spans of time.
export const groundChannels = 3; // wetness, puddles and the snow that settles
export const lightningChannel = 3;
export const rainChannel = 4;
export const snowfallChannel = 5;
export const hailChannel = 6;
// A tint's channels are a level of the ground times how far the tint's red, green and blue are from white.
export const rainTintChannel = 7;
export const snowTintChannel = 10;
export const windXChannel = 13;
export const windZChannel = 14;

/** Where each channel is among a moment's numbers. The wind's velocity follows the conditions. */
export const channelSlots = [
  slot.wetness, slot.puddles, slot.snowCover, slot.lightning, slot.rain, slot.snow, slot.hail,
  slot.rainTint, slot.rainTint + 1, slot.rainTint + 2, slot.snowTint, slot.snowTint + 1, slot.snowTint + 2,
  conditionCount, conditionCount + 1,
];

/**
 * Returns the ground's channel that a tint's keeps time with. Any other channel is its own.
 * @param {number} channel
 */
export function carrier(channel) {
  if (channel < rainTintChannel || channel >= windXChannel) return channel;
  return channel < snowTintChannel ? 0 : 2;
}

/**
 * Picks a channel out of a moment's or a preset's numbers.
 * @type {(numbers: Float64Array, channel: number) => number}
 */
export function levelIn(numbers, channel) {
  const own = numbers[channelSlots[channel]];
  return carrier(channel) === channel ? own : numbers[channelSlots[carrier(channel)]] * (own - 1);
}

/** The level of the ground below which its tint fades to white. */
export const faintest = 0.05;

const noValues = new Float64Array(0);

/**
 * Weather as a continuous function of time. Sources stack: cues lie over occasions, which lie
 * over a sequence, a climate or a recording.
 * @typedef {object} Source
 * @property {(t: number, out: Moment) => Moment} moment
 * @property {(t: number) => Shares} shares The weight of each preset.
 * @property {(channel: number, t: number) => number} level
 * @property {(channel: number, from: number, to: number) => number} integral
 * @property {(channel: number, since: number, t: number) => number} remembered The most that is left at t of the ground's peaks.
 * @property {(t: number) => number} nextProbe An instant after t such that no state ends and returns between the two.
 */

/** The weather of one instant, before it meets the look. One that stands still is a blend. */
export class Moment {
  numbers = new Float64Array(conditionCount + 2);
  /** A figure for each of the world's values. */
  values = noValues;
  state = "";
  turnFrom = "";
  turnTo = "";
  progress = 0;
  /** The source chose the wind's speed and direction, in place of the look's. */
  steered = false;
  /** @type {Shares} */
  shares = [];

  /** @param {number} channel */
  level(channel) {
    return levelIn(this.numbers, channel);
  }

  /**
   * @param {Float64Array} numbers
   * @param {string} state
   * @param {boolean} steered
   */
  set(numbers, state, steered) {
    this.numbers.set(numbers);
    this.state = state;
    this.steered = steered;
    return this.turn("", "", 0);
  }

  /** @param {Moment} blend */
  copy(blend) {
    return this.set(blend.numbers, blend.state, blend.steered).setValues(blend.values);
  }

  /** @param {Float64Array} values */
  setValues(values) {
    if (this.values.length !== values.length) this.values = new Float64Array(values.length);
    if (values.length) this.values.set(values);
    return this;
  }

  /**
   * @param {Float64Array} target
   * @param {number} weight
   */
  blendValues(target, weight) {
    for (let i = 0; i < target.length; i++) this.values[i] = lerp(this.values[i], target[i], weight);
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {number} progress
   */
  turn(from, to, progress) {
    this.turnFrom = from;
    this.turnTo = to;
    this.progress = progress;
    return this;
  }

  /**
   * @param {Float64Array} target
   * @param {number} weight
   */
  blendNumbers(target, weight) {
    for (let i = 0; i < target.length; i++) this.numbers[i] = lerp(this.numbers[i], target[i], weight);
  }

  /**
   * @param {Moment} target
   * @param {number} weight
   */
  blendTowards(target, weight) {
    this.blendNumbers(target.numbers, weight);
    this.blendValues(target.values, weight);
    this.steered ||= target.steered;
  }

  /**
   * @param {number} speed
   * @param {number} from The bearing, in degrees.
   */
  blow(speed, from) {
    this.numbers[conditionCount] = -speed * Math.sin(from * degree);
    this.numbers[conditionCount + 1] = speed * Math.cos(from * degree);
    return this;
  }
}

/**
 * A source whose clock reads 0 at an origin.
 * @implements {Source}
 */
export class Shifted {
  /**
   * @param {number} origin
   * @param {Source} inner
   */
  constructor(origin, inner) {
    this.origin = origin;
    this.inner = inner;
  }

  /** @type {Source["moment"]} */
  moment(t, out) {
    return this.inner.moment(t - this.origin, out);
  }

  /** @type {Source["shares"]} */
  shares(t) {
    return this.inner.shares(t - this.origin);
  }

  /** @type {Source["level"]} */
  level(channel, t) {
    return this.inner.level(channel, t - this.origin);
  }

  /** @type {Source["integral"]} */
  integral(channel, from, to) {
    return this.inner.integral(channel, from - this.origin, to - this.origin);
  }

  /** @type {Source["remembered"]} */
  remembered(channel, since, t) {
    return this.inner.remembered(channel, since - this.origin, t - this.origin);
  }

  /** @type {Source["nextProbe"]} */
  nextProbe(t) {
    return this.origin + this.inner.nextProbe(t - this.origin);
  }
}
