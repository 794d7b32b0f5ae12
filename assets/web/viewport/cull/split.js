import { centreOf, length, sizeOf } from "../vector.js";

/** @import { Box } from "../vector.js" */
/** @import { Sphere } from "./view.js" */

/**
 * The box round some of a list of points, which has three numbers for each.
 * @type {(points: Float32Array, chosen: Iterable<number>) => Box}
 */
export function boxOf(points, chosen) {
  /** @type {Box} */
  const box = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (const point of chosen) {
    for (let axis = 0; axis < 3; axis++) {
      const along = points[3 * point + axis];
      if (along < box.min[axis]) box.min[axis] = along;
      if (along > box.max[axis]) box.max[axis] = along;
    }
  }
  return box;
}

/** @type {(box: Box) => Sphere} */
export const sphereOf = (box) => ({ centre: centreOf(box), radius: length(sizeOf(box)) / 2 });

/**
 * The number of each point of a list.
 * @param {Float32Array} points
 */
export const everyPoint = (points) => new Uint32Array(points.length / 3).map((_, i) => i);

/**
 * Reorders the numbers of some triangles or copies, and returns them in groups of neighbours that have at most so many.
 * @type {(centres: Float32Array, items: Uint32Array, most: number) => Uint32Array[]}
 */
export function split(centres, items, most) {
  if (items.length <= most) return [items];
  const bounds = boxOf(centres, items);
  const size = sizeOf(bounds);
  const axis = size.indexOf(Math.max(...size));
  const middle = centreOf(bounds)[axis];
  let below = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (centres[3 * item + axis] < middle) {
      items[i] = items[below];
      items[below] = item;
      below++;
    }
  }
  if (below === 0 || below === items.length) below = items.length >> 1; // all are in one spot
  return [...split(centres, items.subarray(0, below), most), ...split(centres, items.subarray(below), most)];
}
