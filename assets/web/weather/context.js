import { conditionCount, slot } from "./conditions.js";
import { Moment } from "./source.js";

/** @import { Place } from "../squall.js" */
/** @import { ValueTable } from "./values.js" */

/** @param {Float64Array} numbers */
const isTinted = (numbers) => [0, 1, 2].some((i) => numbers[slot.rainTint + i] !== 1 || numbers[slot.snowTint + i] !== 1);

/** What the sources of one place are built from. */
export class PlaceContext {
  /** @type {Map<string, Moment>} */
  #blends = new Map();

  /**
   * @param {Place} place
   * @param {Map<string, Float64Array>} presets
   * @param {ValueTable} values
   */
  constructor(place, presets, values) {
    const g = place.ground;
    this.place = place;
    this.presets = presets;
    this.values = values;
    /** Whether the ground can be anything but white. */
    this.stains = place.weather.drive.includes("rain") && [...presets.values()].some(isTinted);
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
      blend = new Moment().set(numbers, name, false).setValues(this.values.of(name));
      blend.numbers.set(this.lookWind.map((speed) => speed * numbers[slot.wind]), conditionCount);
      blend.shares = [{ name, weight: 1 }];
      this.#blends.set(name, blend);
    }
    return blend;
  }
}
