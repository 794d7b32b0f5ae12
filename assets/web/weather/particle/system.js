import { degree, fixedOne } from "../maths.js";
import { tabulate } from "./curve.js";

/** @import { Emitter, Place } from "../../squall.js" */

/** @type {(v: number[]) => number[]} */
const normalised = (v) => v.map((n) => n * (1 / Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2])));

/** @type {(a: number[], b: number[]) => number[]} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** An emitter with what can be worked out ahead. */
export class Emission {
  /**
   * @param {Emitter} emitter
   * @param {number} index
   */
  constructor(emitter, index) {
    const { direction, lifetime } = emitter;
    this.emitter = emitter;
    this.index = index;
    /** How many particles are born in one longest lifetime, at the full rate. */
    this.slots = emitter.enabled ? emitter.rate * lifetime[1] : 0;
    // Unit vectors at right angles, the first along the direction.
    this.axis = normalised(direction);
    this.across = normalised(cross(this.axis, Math.abs(direction[2]) > Math.abs(direction[0]) ? [1, 0, 0] : [0, 0, 1]));
    this.over = cross(this.axis, this.across);
    this.cosSpread = emitter.shape === "sphere" ? -1 : Math.cos(emitter.spread * degree);
    /** The least lifetime, as a fraction of 2³² of the longest. */
    this.shortest = Math.floor((lifetime[0] / lifetime[1]) * fixedOne);
    this.appearances = tabulate(emitter);
  }
}

/** A place's emitters, made ready to sample. */
export class System {
  /** @param {Emitter[]} emitters */
  constructor(emitters) {
    this.emissions = emitters.map((e, i) => new Emission(e, i)).filter((e) => e.slots > 0);
    this.demand = this.emissions.reduce((sum, e) => sum + Math.ceil(e.slots), 0);
    this.slots = this.emissions.reduce((sum, e) => sum + e.slots, 0);
  }

  /**
   * The share of its rate that each emitter keeps, so that all fit in the budget.
   * @param {number} budget
   */
  thinning(budget) {
    return this.demand <= budget ? 1 : Math.max(0, budget - this.emissions.length) / this.slots;
  }
}

/** @type {WeakMap<Place, System>} */
const systems = new WeakMap();

/** @param {Place} place */
export function systemOf(place) {
  let system = systems.get(place);
  if (!system) systems.set(place, (system = new System(place.emitters)));
  return system;
}
