import { findName } from "./names.js";

/** @import { Document, Sample } from "../squall.js" */

/** @type {WeakMap<object, ValueTable>} */
const filledBy = new WeakMap();

/** Holds every preset's figure for each of a world's values. */
export class ValueTable {
  /** @type {Map<string, Float64Array>} Only the presets that override any. */
  #presets = new Map();
  #declared;
  #names;
  #template;

  /** @param {Document} doc */
  constructor(doc) {
    this.#names = Object.keys(doc.values).sort();
    this.names = Object.freeze([...this.#names]);
    this.#template = Object.fromEntries(this.#names.map((name) => [name, doc.values[name]]));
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

  /**
   * Gives a sample a moment's values by name, or none if the world has none.
   * @type {(figures: Float64Array, into: Sample) => void}
   */
  fill(figures, into) {
    const names = this.#names;
    if (!names.length) {
      if (into.values) delete into.values;
      return;
    }
    // A reused sample may hold the names of another world.
    if (!into.values || filledBy.get(into.values) !== this) {
      into.values = { ...this.#template };
      filledBy.set(into.values, this);
    }
    const { values } = into;
    for (let i = 0; i < names.length; i++) {
      // A store by a computed name is slow, and most values are as they were.
      if (values[names[i]] !== figures[i]) values[names[i]] = figures[i];
    }
  }
}
