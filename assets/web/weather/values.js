import { findName } from "./names.js";

/** @import { Document, Sample } from "../squall.js" */

/**
 * What lies behind the values of each reused sample.
 * @type {WeakMap<object, {table: ValueTable, figures: Float64Array}>}
 */
const shown = new WeakMap();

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
    if (!this.#names.length) {
      if (into.values) delete into.values;
    } else if (into.values) {
      this.#figuresBehind(into.values).set(figures);
    } else {
      into.values = this.#named(figures);
    }
  }

  /** @param {Float64Array} figures */
  #named(figures) {
    const values = { ...this.#template };
    for (let i = 0; i < figures.length; i++) {
      if (figures[i] !== this.#declared[i]) values[this.#names[i]] = figures[i];
    }
    return values;
  }

  /**
   * Turns a reused sample's values into getters, and returns the array that they read.
   * Copying to that is many times quicker than storing each value by name.
   * @param {Record<string, number>} values
   */
  #figuresBehind(values) {
    const known = shown.get(values);
    if (known?.table === this) return known.figures;
    const figures = this.#declared.slice();
    for (const name of Object.keys(values)) delete values[name]; // they may be another world's
    this.#names.forEach((name, i) => {
      Object.defineProperty(values, name, { get: () => figures[i], enumerable: true, configurable: true });
    });
    shown.set(values, { table: this, figures });
    return figures;
  }
}
