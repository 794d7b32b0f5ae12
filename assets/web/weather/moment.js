import { conditionCount, slot } from "./conditions.js";
import { degree, lerp } from "./maths.js";

// A channel is one number of the weather that has to be known over spans of time.
export const groundChannels = 3; // wetness, puddles and the snow that settles
export const lightningChannel = 3;
export const windXChannel = 4;
export const windZChannel = 5;

/** Where each channel is among a moment's numbers. The wind's velocity follows the conditions. */
export const channelSlots = [slot.wetness, slot.puddles, slot.snowCover, slot.lightning, conditionCount, conditionCount + 1];

/**
 * Weather as a continuous function of time. Sources stack: cues lie over occasions, which lie
 * over a sequence, a climate or a recording.
 * @typedef {object} Source
 * @property {(t: number, out: Moment) => Moment} moment
 * @property {(t: number) => Shares} shares The weight of each preset.
 * @property {(channel: number, t: number) => number} level
 * @property {(channel: number, from: number, to: number) => number} integral
 * @property {(channel: number, since: number, t: number) => number} remembered The most that is left at t of the ground's peaks.
 */

/** @typedef {{name: string, weight: number}[]} Shares */

/** The weather of one instant, before it meets the look. One that stands still is a blend. */
export class Moment {
  numbers = new Float64Array(conditionCount + 2);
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
    return this.numbers[channelSlots[channel]];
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
    return this.set(blend.numbers, blend.state, blend.steered);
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

/** @type {(source: Source, t: number) => Moment} */
export function freeze(source, t) {
  const blend = source.moment(t, new Moment()).turn("", "", 0);
  blend.shares = source.shares(t);
  return blend;
}

/** @type {(shares: Shares, name: string) => number} */
function weightOf(shares, name) {
  for (let i = 0; i < shares.length; i++) if (shares[i].name === name) return shares[i].weight;
  return 0;
}

/** @type {(from: Shares, to: Shares, weight: number) => Shares} */
export function sharesTowards(from, to, weight) {
  return [...to, ...from.filter(({ name }) => !weightOf(to, name))]
    .map(({ name }) => ({ name, weight: lerp(weightOf(from, name), weightOf(to, name), weight) }))
    .filter((share) => share.weight >= 1e-6);
}

/**
 * Names the preset that weighs most part of the way between two blends. The target wins a tie.
 * @type {(from: Shares, to: Shares, weight: number) => string}
 */
export function heaviestTowards(from, to, weight) {
  let heaviest = "";
  let most = -1;
  for (let i = 0; i < to.length + from.length; i++) {
    const { name } = i < to.length ? to[i] : from[i - to.length];
    const here = lerp(weightOf(from, name), weightOf(to, name), weight);
    if (here > most) {
      heaviest = name;
      most = here;
    }
  }
  return heaviest;
}
