import { culling } from "../tables.js";
import { Simplifier } from "./simplify.js";
import { boxOf, everyPoint, sphereOf, split } from "./split.js";

/** @import { Sphere, View } from "./view.js" */

/**
 * @typedef {{first: number, count: number}} Span Consecutive indices.
 * @typedef {Sphere & {versions: Span[]}} Patch It is there in full, and then perhaps for each of the coarse cells.
 * @typedef {{patches: Patch[], indices: Uint32Array}} Divided A mesh in pieces that are culled one by one.
 */

/**
 * Returns a mesh as one patch, with its triangles in their own order.
 * @type {(positions: Float32Array, indices: Uint32Array) => Divided}
 */
export function whole(positions, indices) {
  return { indices, patches: [{ ...sphereOf(boxOf(positions, indices)), versions: [{ first: 0, count: indices.length }] }] };
}

/** @type {(positions: Float32Array, indices: Uint32Array) => Float32Array} */
function centresOf(positions, indices) {
  const centres = new Float32Array(indices.length);
  for (let first = 0; first < indices.length; first += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const sum = positions[3 * indices[first] + axis] + positions[3 * indices[first + 1] + axis] + positions[3 * indices[first + 2] + axis];
      centres[first + axis] = sum / 3;
    }
  }
  return centres;
}

/**
 * Cuts a large mesh into patches.
 * @type {(positions: Float32Array, indices: Uint32Array) => Divided}
 */
export function divide(positions, indices) {
  if (indices.length / 3 <= culling.patchTriangles) return whole(positions, indices);
  /** @type {Map<Span, ArrayLike<number>>} */
  const stored = new Map();
  let total = 0;
  /** @param {Uint32Array} some */
  const store = (some) => {
    const span = { first: total, count: some.length };
    stored.set(span, some);
    total += some.length;
    return span;
  };
  const centres = centresOf(positions, indices);
  const patches = split(centres, everyPoint(centres), culling.patchTriangles).map((triangles) => {
    // Where faces coincide, the one that comes first in the mesh still wins.
    triangles.sort();
    const full = new Uint32Array(3 * triangles.length).map((_, i) => indices[3 * triangles[Math.floor(i / 3)] + (i % 3)]);
    const sphere = sphereOf(boxOf(positions, full));
    const simplifier = new Simplifier(positions, full, sphere);
    let version = store(full);
    const versions = [version];
    for (const cells of culling.coarseCells) {
      const coarse = simplifier.coarse(cells);
      if (coarse.length < culling.coarseShare * version.count) version = store(coarse);
      versions.push(version);
    }
    return { ...sphere, versions };
  });
  const all = new Uint32Array(total);
  for (const [span, some] of stored) all.set(some, span.first);
  return { patches, indices: all };
}

/**
 * Returns what a view needs of some patches, nearest first.
 * @type {(patches: Patch[], view: View) => Span[]}
 */
export function visible(patches, view) {
  const seen = patches.filter(({ centre, radius }) => view.clearance(centre) >= -radius);
  seen.sort((a, b) => view.depth(a.centre) - view.depth(b.centre));
  return seen.map((patch) => versionAt(patch, view.pixelsAcross(patch.radius, view.depth(patch.centre) - patch.radius)));
}

/**
 * Returns the coarsest version that looks right at a width on screen.
 * @type {(patch: Patch, pixels: number) => Span}
 */
function versionAt({ versions }, pixels) {
  let level = 0;
  while (level + 1 < versions.length && pixels <= culling.coarseCells[level]) level++;
  return versions[level];
}
