import { lerp } from "./maths.js";
import { findName } from "./names.js";

/** @import { Document } from "../squall.js" */

/** Holds every preset's figure for each of a world's values. */
export class ValueTable {
  /** @type {Map<string, Float64Array>} Only the presets that override any. */
  #presets = new Map();
  #declared;

  /** @param {Document} doc */
  constructor(doc) {
    this.names = Object.freeze(Object.keys(doc.values).sort());
    this.#declared = Float64Array.from(this.names, (name) => doc.values[name]);
    for (const [preset, { values }] of Object.entries(doc.presets)) {
      if (!values) continue;
      const figures = this.#declared.slice();
      for (const [name, figure] of Object.entries(values)) figures[findName(this.names, name)] = figure;
      this.#presets.set(preset, figures);
    }
  }

  /**
   * Returns a preset's figures, in the order of the names.
   * @param {string} preset
   */
  of(preset) {
    return this.#presets.get(preset) ?? this.#declared;
  }
}

/**
 * Moves values towards target's. At a weight of 1 they are exactly those.
 * @type {(values: Float64Array, target: Float64Array, weight: number) => Float64Array}
 */
export function blendValues(values, target, weight) {
  if (weight === 1) values.set(target);
  else if (weight > 0) for (let i = 0; i < target.length; i++) values[i] = lerp(values[i], target[i], weight);
  return values;
}
