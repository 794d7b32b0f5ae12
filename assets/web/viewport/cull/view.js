// The Go package cull, which chooses what a pass draws of a scene's meshes.

import { length, normalised, vec3 } from "../vector.js";

/** @import { Vec3 } from "../../squall.js" */

/** @typedef {{centre: Vec3, radius: number}} Sphere */

/**
 * Scales a plane to measure in metres. A far plane that rounding has flattened keeps everything.
 * @param {number[]} plane
 */
function unitPlane(plane) {
  const size = Math.hypot(plane[0], plane[1], plane[2]);
  return plane.map((number) => (size < 1e-6 ? 0 : number / size));
}

/** What a pass sees, in perspective or along parallel rays. Its methods take a point as three numbers of a list. */
export class View {
  #origin;
  /** @type {number[][]} Facing inwards. */
  #planes = [];
  /** @type {Vec3 | undefined} The direction of parallel rays. */
  #along;

  /**
   * @param {number[]} transform It takes points measured from the origin to the target.
   * @param {number[]} origin In perspective, the eye.
   * @param {number} rows The target's height.
   */
  constructor(transform, origin, rows) {
    /** @param {number} index */
    const axisOfRow = (index) => vec3((column) => transform[4 * column + index]);
    this.#origin = origin;
    /** The scale of the picture. In perspective it holds one metre from the eye. */
    this.pixelsPerMetre = (length(axisOfRow(1)) * rows) / 2;
    for (const axis of [0, 1, 2]) {
      for (const sign of [1, -1]) {
        this.#planes.push(unitPlane([0, 4, 8, 12].map((column) => transform[column + 3] + sign * transform[column + axis])));
      }
    }
    if (length(axisOfRow(3)) === 0) this.#along = normalised(axisOfRow(2));
  }

  /**
   * How far a point is inside the frustum. It is negative outside.
   * @type {(numbers: ArrayLike<number>, at?: number) => number}
   */
  clearance(numbers, at = 0) {
    const x = numbers[at] - this.#origin[0];
    const y = numbers[at + 1] - this.#origin[1];
    const z = numbers[at + 2] - this.#origin[2];
    let least = Infinity;
    for (const plane of this.#planes) least = Math.min(least, plane[0] * x + plane[1] * y + plane[2] * z + plane[3]);
    return least;
  }

  /**
   * Orders points from near to far.
   * @type {(numbers: ArrayLike<number>, at?: number) => number}
   */
  depth(numbers, at = 0) {
    const x = numbers[at] - this.#origin[0];
    const y = numbers[at + 1] - this.#origin[1];
    const z = numbers[at + 2] - this.#origin[2];
    const along = this.#along;
    return along ? along[0] * x + along[1] * y + along[2] * z : Math.sqrt(x * x + y * y + z * z);
  }

  /**
   * The width on screen of a sphere at a depth.
   * @type {(radius: number, depth: number) => number}
   */
  pixelsAcross(radius, depth) {
    const across = 2 * radius * this.pixelsPerMetre;
    return this.#along ? across : across / Math.max(depth, 1e-6);
  }
}
