// Geometry on the ground, in X and Z.

import { lerp } from "./maths.js";

/** @import { Vec2 } from "../squall.js" */

/** @type {(x: number, z: number) => number} */
export const length = (x, z) => Math.sqrt(x * x + z * z);

/**
 * Positive if the point is on one side of the line from a to b, and negative on the other.
 * @type {(x: number, z: number, a: Vec2, b: Vec2) => number}
 */
const side = (x, z, a, b) => (b[0] - a[0]) * (z - a[1]) - (b[1] - a[1]) * (x - a[0]);

/**
 * Measures from a point to the nearest part of the straight line from a to b.
 * @type {(x: number, z: number, a: Vec2, b: Vec2) => number}
 */
export function squaredDistanceToEdge(x, z, a, b) {
  const edgeX = b[0] - a[0];
  const edgeZ = b[1] - a[1];
  const along = (x - a[0]) * edgeX + (z - a[1]) * edgeZ;
  const share = along > 0 ? Math.min(1, along / (edgeX * edgeX + edgeZ * edgeZ)) : 0;
  const offsetX = x - lerp(a[0], b[0], share);
  const offsetZ = z - lerp(a[1], b[1], share);
  return offsetX * offsetX + offsetZ * offsetZ;
}

/**
 * How far a point is from a polygon, or 0 inside it.
 * @type {(x: number, z: number, outline: Vec2[]) => number}
 */
export function distanceOutside(x, z, outline) {
  if (encloses(outline, x, z)) return 0;
  let nearest = Infinity;
  for (let i = 0; i < outline.length; i++) {
    nearest = Math.min(nearest, squaredDistanceToEdge(x, z, outline[(i + outline.length - 1) % outline.length], outline[i]));
  }
  return Math.sqrt(nearest);
}

/**
 * Counts the edges that lie east of the point.
 * @type {(outline: Vec2[], x: number, z: number) => boolean}
 */
export function encloses(outline, x, z) {
  let inside = false;
  for (let i = 0; i < outline.length; i++) {
    const a = outline[(i + outline.length - 1) % outline.length];
    const b = outline[i];
    const spans = (a[1] > z) !== (b[1] > z);
    if (spans && (side(x, z, a, b) > 0) === (b[1] > a[1])) inside = !inside;
  }
  return inside;
}

/**
 * Whether the line from a to b passes through the one from c to d. Touching does not count.
 * @type {(a: Vec2, b: Vec2, c: Vec2, d: Vec2) => boolean}
 */
export const edgesCross = (a, b, c, d) => side(...c, a, b) * side(...d, a, b) < 0 && side(...a, c, d) * side(...b, c, d) < 0;

/** The least rectangle, with sides along X and Z, that holds some points with a margin to spare. */
export class Rectangle {
  /** @type {Vec2} */
  low = [Infinity, Infinity];
  /** @type {Vec2} */
  high = [-Infinity, -Infinity];

  /**
   * @param {Vec2[]} points
   * @param {number} margin
   */
  constructor(points, margin) {
    for (const point of points) {
      for (let axis = 0; axis < 2; axis++) {
        this.low[axis] = Math.min(this.low[axis], point[axis] - margin);
        this.high[axis] = Math.max(this.high[axis], point[axis] + margin);
      }
    }
  }

  /** @type {(x: number, z: number) => boolean} */
  holds(x, z) {
    return x >= this.low[0] && x <= this.high[0] && z >= this.low[1] && z <= this.high[1];
  }
}
