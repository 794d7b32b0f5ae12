import { placed, union } from "../scene/scene.js";
import { culling } from "../tables.js";
import { centreOf, fraction } from "../vector.js";
import { boxOf, everyPoint, sphereOf, split } from "./split.js";

/** @import { Instances, Surface } from "../scene/scene.js" */
/** @import { Sphere, View } from "./view.js" */

/** @typedef {Sphere & {girth: number, halfHeight: number}} Shape A model's bounds: a sphere, and an upright cylinder about the same centre. */

/** A copy is a record of so many numbers, as copy.glsl reads it: its sphere in the world, its rotation, its scale and its rank. */
export const copySize = 12;
const radiusAt = 3;
const rotationAt = 4;
const scaleAt = 8;
const rankAt = 11;

const goldenRatio = (1 + Math.sqrt(5)) / 2;

/** @type {(surfaces: Surface[]) => Shape} */
export function shapeOf(surfaces) {
  const thinnest = 1e-6; // for what is flat
  const centre = centreOf(union(surfaces.map(({ positions }) => boxOf(positions, everyPoint(positions)))));
  const shape = { centre, radius: thinnest, girth: thinnest, halfHeight: thinnest };
  for (const { positions } of surfaces) {
    for (let i = 0; i < positions.length; i += 3) {
      const girth = Math.hypot(positions[i] - centre[0], positions[i + 2] - centre[2]);
      const height = Math.abs(positions[i + 1] - centre[1]);
      shape.radius = Math.max(shape.radius, Math.hypot(girth, height));
      shape.girth = Math.max(shape.girth, girth);
      shape.halfHeight = Math.max(shape.halfHeight, height);
    }
  }
  return shape;
}

/** All the instances of a model, in groups of neighbours. */
export class Copies {
  /** @type {(Sphere & {first: number, end: number})[]} */
  #groups = [];

  /**
   * @param {Shape} shape
   * @param {Instances} instances
   */
  constructor(shape, instances) {
    const centres = new Float32Array(instances.positions.length);
    const all = everyPoint(centres);
    for (const i of all) centres.set(placed(shape.centre, instances, i), 3 * i);
    this.list = new Float32Array(copySize * all.length);
    let end = 0;
    for (const neighbours of split(centres, all, culling.groupCopies)) {
      const first = end;
      let largest = 0;
      for (const i of neighbours) {
        const record = this.list.subarray(copySize * end);
        const scale = instances.scales.subarray(3 * i, 3 * i + 3);
        record.set(centres.subarray(3 * i, 3 * i + 3));
        record[radiusAt] = shape.radius * Math.max(...scale);
        record.set(instances.rotations.subarray(4 * i, 4 * i + 4), rotationAt);
        record.set(scale, scaleAt);
        // As copies are thinned out, the lowest ranks stay longest.
        record[rankAt] = fraction(i * goldenRatio);
        largest = Math.max(largest, record[radiusAt]);
        end++;
      }
      const { centre, radius } = sphereOf(boxOf(centres, neighbours));
      this.#groups.push({ centre, radius: radius + largest, first, end });
    }
  }

  /**
   * Returns the numbers of the copies that a view needs, from near to far. Those that are narrower on screen than standInPixels are far.
   * @type {(view: View, standInPixels: number) => {near: number[], far: number[]}}
   */
  choose(view, standInPixels) {
    const { list } = this;
    const near = [];
    const far = [];
    for (const { first, end, cut } of this.#visibleGroups(view)) {
      for (let i = first; i < end; i++) {
        const at = copySize * i;
        const radius = list[at + radiusAt];
        const pixels = view.pixelsAcross(radius, view.depth(list, at));
        const thinnedOut = pixels * pixels < list[at + rankAt] * culling.smallestCopy ** 2;
        if (thinnedOut || (cut && view.clearance(list, at) < -radius)) continue;
        if (pixels < standInPixels) far.push(i);
        else near.push(i);
      }
    }
    // Groups are in order already. Within them it matters only for the few copies that fill the picture.
    const nearest = near.splice(0, culling.sortedCopies).sort((a, b) => view.depth(list, copySize * a) - view.depth(list, copySize * b));
    return { near: nearest.concat(near), far };
  }

  /**
   * A group is cut if the edge of the view runs through it.
   * @param {View} view
   */
  #visibleGroups(view) {
    const seen = [];
    for (const { centre, radius, first, end } of this.#groups) {
      const clearance = view.clearance(centre);
      if (clearance >= -radius) seen.push({ first, end, depth: view.depth(centre), cut: clearance < radius });
    }
    return seen.sort((a, b) => a.depth - b.depth);
  }

  /**
   * Returns the records of some copies.
   * @param {number[]} numbers
   */
  records(numbers) {
    const records = new Float32Array(copySize * numbers.length);
    numbers.forEach((number, i) => records.set(this.list.subarray(copySize * number, copySize * (number + 1)), copySize * i));
    return records;
  }
}
