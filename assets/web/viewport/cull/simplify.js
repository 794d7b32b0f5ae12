/** @import { Sphere } from "./view.js" */

/**
 * Makes coarse versions of a patch, by vertex clustering (Rossignac and Borrel, 1993).
 * The points on its rim stay where they are, so no crack opens between it and its neighbours.
 */
export class Simplifier {
  #positions;
  #indices;
  #bounds;
  /** @type {number[]} A vertex of each point. A point is all the vertices at one position. */
  #vertices = [];
  /** The point of each of the indices. */
  #corners;
  /** The sum of the numbers of the far ends of the edges that leave each point, less those that arrive. It is zero off the rim. */
  #balances;

  /**
   * @param {Float32Array} positions
   * @param {Uint32Array} indices
   * @param {Sphere} bounds
   */
  constructor(positions, indices, bounds) {
    this.#positions = positions;
    this.#indices = indices;
    this.#bounds = bounds;
    /** @type {Map<number, number>} */
    const pointAt = new Map();
    const corners = indices.map((vertex) => {
      // A grid this fine holds one position in a cell, and its cells' numbers are still exact.
      const spot = this.#cellOf(vertex, 1 << 17);
      const point = pointAt.get(spot) ?? this.#vertices.push(vertex) - 1;
      pointAt.set(spot, point);
      return point;
    });
    this.#corners = corners;
    this.#balances = new Int32Array(this.#vertices.length);
    corners.forEach((from, i) => {
      const to = corners[i - (i % 3) + ((i + 1) % 3)];
      this.#balances[from] += to;
      this.#balances[to] -= from;
    });
  }

  /**
   * Returns the triangles that are left once the points in each cell of a grid are merged.
   * @param {number} cells
   */
  coarse(cells) {
    const corners = this.#corners;
    const merged = this.#leaders(cells);
    const result = [];
    for (let first = 0; first < corners.length; first += 3) {
      const a = merged[corners[first]];
      const b = merged[corners[first + 1]];
      const c = merged[corners[first + 2]];
      if (a === b || b === c || c === a) continue;
      for (let i = first; i < first + 3; i++) {
        const leader = merged[corners[i]];
        // A corner that has not moved keeps its own normal and colour.
        result.push(leader === corners[i] ? this.#indices[i] : this.#vertices[leader]);
      }
    }
    return new Uint32Array(result);
  }

  /**
   * Returns the point that each point merges into.
   * @param {number} cells
   */
  #leaders(cells) {
    /** @type {Map<number, number>} */
    const byCell = new Map();
    return this.#vertices.map((vertex, point) => {
      if (this.#balances[point] !== 0) return point;
      const cell = this.#cellOf(vertex, cells);
      const leader = byCell.get(cell) ?? point;
      byCell.set(cell, leader);
      return leader;
    });
  }

  /** @type {(vertex: number, cells: number) => number} */
  #cellOf(vertex, cells) {
    const { centre, radius } = this.#bounds;
    let cell = 0;
    for (let axis = 0; axis < 3; axis++) {
      const share = 0.5 + (0.5 * (this.#positions[3 * vertex + axis] - centre[axis])) / radius;
      cell = cell * (cells + 1) + Math.trunc(share * cells);
    }
    return cell;
  }
}
