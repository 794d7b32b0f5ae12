import { hash, rest, unit } from "./maths.js";
import { windXChannel } from "./source.js";
import { repeatSeconds } from "./volume.js";

/** @import { Vec2 } from "../squall.js" */
/** @import { Source } from "./source.js" */
/** @import { PlaceContext } from "./context.js" */

/** Each wave fits a whole number of times into the repeat. */
const rates = [7, 17, 41].map((count) => (2 * Math.PI * count) / repeatSeconds);
const strengths = [0.4, 0.3, 0.2];

export class Wind {
  /**
   * @param {PlaceContext} context
   * @param {Source} source
   */
  constructor({ place, lookWind }, source) {
    this.lookWind = lookWind;
    this.source = place.weather.drive.includes("wind") ? source : undefined;
    this.gusts = place.look.gusts;
    this.phases = rates.map((_, i) => 2 * Math.PI * unit(hash(place.seed, i)));
  }

  /** @type {(axis: number, t: number) => number} */
  mean(axis, t) {
    return this.source ? this.source.level(windXChannel + axis, t) : this.lookWind[axis];
  }

  /** @type {(t: number, out: Vec2) => Vec2} */
  at(t, out) {
    let surge = 0;
    for (let i = 0; i < rates.length; i++) surge += strengths[i] * Math.cos(rates[i] * rest(t, repeatSeconds) + this.phases[i]);
    for (let axis = 0; axis < 2; axis++) out[axis] = this.mean(axis, t) * (1 + surge * this.gusts);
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
      else if (to < from) out[axis] = -this.source.integral(windXChannel + axis, to, from);
      else out[axis] = this.source.integral(windXChannel + axis, from, to);
      if (this.gusts) out[axis] += this.mean(axis, to) * after - this.mean(axis, from) * before;
    }
    return out;
  }
}
