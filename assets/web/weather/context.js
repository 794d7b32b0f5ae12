import { conditionCount, slot } from "./conditions.js";
import { Moment } from "./source.js";

/** @import { Place } from "../squall.js" */

/** What the sources of one place are built from. */
export class PlaceContext {
  /** @type {Map<string, Moment>} */
  #blends = new Map();

  /**
   * @param {Place} place
   * @param {Map<string, Float64Array>} presets
   */
  constructor(place, presets) {
    const g = place.ground;
    this.place = place;
    this.presets = presets;
    this.lags = [{ rise: g.soakSeconds, fall: g.drySeconds }, { rise: g.fillSeconds, fall: g.drainSeconds }, { rise: g.settleSeconds, fall: g.meltSeconds }];
    /** The look's own wind. */
    this.lookWind = new Moment().blow(place.look.windSpeed, place.look.windFrom).numbers.slice(conditionCount);
  }

  /** @param {string} name */
  preset(name) {
    return /** @type {Float64Array} */ (this.presets.get(name));
  }

  /**
   * Returns a preset as it is in this place.
   * @param {string} name
   */
  blend(name) {
    let blend = this.#blends.get(name);
    if (!blend) {
      const numbers = this.preset(name);
      blend = new Moment().set(numbers, name, false);
      blend.numbers.set(this.lookWind.map((speed) => speed * numbers[slot.wind]), conditionCount);
      blend.shares = [{ name, weight: 1 }];
      this.#blends.set(name, blend);
    }
    return blend;
  }
}
