import { conditionCount } from "./conditions.js";
import { KeyedPlays } from "./keys.js";
import { hash, rest, unit } from "./maths.js";
import { windXChannel } from "./source.js";
import { repeatSeconds } from "./tables.js";

/** @import { Vec2 } from "../squall.js" */
/** @import { Moment, Source } from "./source.js" */
/** @import { PlaceContext } from "./context.js" */

/** Each wave fits a whole number of times into the repeat. */
const rates = [7, 17, 41].map((count) => (2 * Math.PI * count) / repeatSeconds);
const strengths = [0.4, 0.3, 0.2];

/** @type {Vec2} */
const mean = [0, 0];
/** @type {Vec2} */
const meanBefore = [0, 0];

export class Wind {
  /**
   * @param {PlaceContext} context
   * @param {Source} source
   * @param {(t: number) => number} unkeyedHour What the keyframes of clips, which set the hour too, ease in from.
   */
  constructor({ place, lookWind }, source, unkeyedHour) {
    this.lookWind = lookWind;
    this.source = place.weather.drive.includes("wind") ? source : undefined;
    this.gusts = place.look.gusts;
    this.phases = rates.map((_, i) => 2 * Math.PI * unit(hash(place.seed, i)));
    this.keys = new KeyedPlays(place, unkeyedHour, (t) => this.#unkeyed(t, [0, 0]));
  }

  /**
   * The mean wind without the keyframes of clips.
   * @type {(t: number, out: Vec2) => Vec2}
   */
  #unkeyed(t, out) {
    for (let axis = 0; axis < 2; axis++) out[axis] = this.source ? this.source.level(windXChannel + axis, t) : this.lookWind[axis];
    return out;
  }

  /** @type {(t: number, out: Vec2) => Vec2} */
  mean(t, out) {
    return this.keys.wind(this.#unkeyed(t, out), t);
  }

  /**
   * Gives a moment the keyed wind.
   * @type {(moment: Moment, t: number) => void}
   */
  steer(moment, t) {
    const { numbers } = moment;
    for (let axis = 0; axis < 2; axis++) mean[axis] = numbers[conditionCount + axis];
    this.keys.wind(mean, t);
    for (let axis = 0; axis < 2; axis++) {
      moment.steered ||= mean[axis] !== numbers[conditionCount + axis];
      numbers[conditionCount + axis] = mean[axis];
    }
  }

  /** @type {(t: number, out: Vec2) => Vec2} */
  at(t, out) {
    let surge = 0;
    for (let i = 0; i < rates.length; i++) surge += strengths[i] * Math.cos(rates[i] * rest(t, repeatSeconds) + this.phases[i]);
    this.mean(t, out);
    for (let axis = 0; axis < 2; axis++) out[axis] *= 1 + surge * this.gusts;
    return out;
  }

  /**
   * By how many seconds of mean wind the gusts have run ahead.
   * @param {number} t
   */
  lead(t) {
    let lead = 0;
    for (let i = 0; i < rates.length; i++) lead += (strengths[i] * Math.sin(rates[i] * rest(t, repeatSeconds) + this.phases[i])) / rates[i];
    return lead * this.gusts;
  }

  /** @type {(from: number, to: number, out: Vec2) => Vec2} */
  travel(from, to, out) {
    const before = this.lead(from);
    const after = this.lead(to);
    for (let axis = 0; axis < 2; axis++) {
      if (!this.source) out[axis] = this.lookWind[axis] * (to - from);
      else if (to < from) out[axis] = -this.source.integral(windXChannel + axis, to, from) - this.keys.travel(axis, to, from);
      else out[axis] = this.source.integral(windXChannel + axis, from, to) + this.keys.travel(axis, from, to);
    }
    if (!this.gusts) return out;
    this.mean(from, meanBefore);
    this.mean(to, mean);
    for (let axis = 0; axis < 2; axis++) out[axis] += mean[axis] * after - meanBefore[axis] * before;
    return out;
  }
}
