// A stand-in for a level that the package leaves out: its shelter map as a plain grey relief.

import { emptyScene } from "../viewport/scene/scene.js";
import { floor } from "../viewport/tables.js";
import { add, centreOf, cross, normalised, scaled, sizeOf, sub } from "../viewport/vector.js";
import { clamp } from "../weather/maths.js";
import { noSurface } from "../weather/tables.js";

/** @import { ShelterGrid, ShelterMap, Vec3 } from "../squall.js" */
/** @import { Scene } from "../viewport/scene/scene.js" */

/** The most squares along a side of the relief. */
const mostSquares = 256;
/** Which way the eye is from the middle, and the least and most metres away. From further off, rain would hide the relief. */
const viewpoint = /** @type {Vec3} */ ([0.55, 0.4, 0.75]);
const [nearest, farthest] = [15, 70];
/** It is paler than the floor, so that it stands out from that. */
const material = { inputs: { ...floor.inputs, baseColor: [0.6, 0.6, 0.6, 1] }, maps: {} };

/** @type {(map: ShelterMap) => Scene} */
export function reliefOf(map) {
  const [finest] = map.grids;
  /** @type {number[]} */
  const positions = [];
  /** @type {number[]} */
  const normals = [];
  /** @type {{min: Vec3, max: Vec3}} */
  const bounds = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (const corners of finest ? trianglesOf(finest) : []) {
    const normal = normalOf(corners);
    for (const corner of corners) {
      positions.push(...corner);
      normals.push(...normal);
      corner.forEach((value, axis) => {
        bounds.min[axis] = Math.min(bounds.min[axis], value);
        bounds.max[axis] = Math.max(bounds.max[axis], value);
      });
    }
  }
  if (!positions.length) return emptyScene;
  const surface = {
    material,
    indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i),
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
  };
  const target = centreOf(bounds);
  const distance = clamp(Math.max(...sizeOf(bounds)), nearest, farthest);
  const eye = add(target, scaled(viewpoint, distance));
  eye[1] = Math.max(eye[1], map.height(eye[0], eye[2]) + distance / 10);
  return { ...emptyScene, surfaces: [surface], bounds, framing: bounds, view: { eye, target } };
}

/**
 * Yields the triangles of a grid, facing up. Where its surfaces end they slope down to a base, so that a lone roof stands as a block.
 * @param {ShelterGrid} grid
 * @returns {Generator<Vec3[]>}
 */
function* trianglesOf({ x, z, cell, columns, rows, heights }) {
  const step = Math.ceil(Math.max(columns, rows) / mostSquares);
  const base = heights.reduce((lowest, height) => (height > noSurface ? Math.min(lowest, height) : lowest), 0);
  /** @type {(column: number, row: number) => Vec3} */
  const node = (column, row) => [x + column * cell, heights[row * columns + column], z + row * cell];
  /** @type {(corner: Vec3) => Vec3} */
  const onBase = (corner) => [corner[0], Math.max(base, corner[1]), corner[2]];
  for (let north = 0, south = step; south < rows; north += step, south += step) {
    for (let west = 0, east = step; east < columns; west += step, east += step) {
      const halves = [
        [node(west, north), node(west, south), node(east, north)],
        [node(east, north), node(west, south), node(east, south)],
      ];
      for (const corners of halves) {
        if (corners.some(([, height]) => height > noSurface)) yield corners.map(onBase);
      }
    }
  }
}

/** @type {(corners: Vec3[]) => Vec3} */
function normalOf([a, b, c]) {
  return normalised(cross(sub(b, a), sub(c, a)));
}
