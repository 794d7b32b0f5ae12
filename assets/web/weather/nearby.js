import { length, Rectangle } from "./plane.js";

/**
 * The ground that a zone or a storm can affect. `reaches` says whether it comes within a margin of a point.
 * @typedef {{area: Rectangle, reaches: (x: number, z: number, margin: number) => boolean}} Region
 */

const nearbyCells = 32; // along each side

/**
 * Finds the few regions that may affect a point, from a grid over them all. It changes no answer.
 * @template {Region} T
 */
export class Nearby {
  /** @type {T[]} */
  #none = [];

  /** @param {T[]} regions */
  constructor(regions) {
    this.area = new Rectangle(regions.flatMap(({ area }) => [area.low, area.high]), 1);
    this.cell = this.area.high.map((high, axis) => (high - this.area.low[axis]) / nearbyCells);
    /** @type {T[][]} */
    this.cells = Array.from({ length: regions.length ? nearbyCells * nearbyCells : 0 }, () => []);
    for (const region of regions) this.#add(region);
  }

  /** @param {T} region */
  #add(region) {
    const { low, high } = region.area;
    for (let row = this.#index(low[1], 1); row <= this.#index(high[1], 1); row++) {
      for (let column = this.#index(low[0], 0); column <= this.#index(high[0], 0); column++) {
        const x = this.area.low[0] + (column + 0.5) * this.cell[0];
        const z = this.area.low[1] + (row + 0.5) * this.cell[1];
        if (region.reaches(x, z, length(this.cell[0], this.cell[1]) / 2)) this.cells[row * nearbyCells + column].push(region);
      }
    }
  }

  /** @type {(position: number, axis: number) => number} */
  #index(position, axis) {
    return Math.min(nearbyCells - 1, Math.floor((position - this.area.low[axis]) / this.cell[axis]));
  }

  /**
   * The regions that may affect a point, in their order.
   * @param {number} x
   * @param {number} z
   */
  at(x, z) {
    return this.area.holds(x, z) ? this.cells[this.#index(z, 1) * nearbyCells + this.#index(x, 0)] : this.#none;
  }
}
