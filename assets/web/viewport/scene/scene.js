import { emptyView, floor } from "../tables.js";
import { add, centreOf, scaled, sizeOf, vec3 } from "../vector.js";

/** @import { Vec3 } from "../../squall.js" */
/** @import { Sampling } from "../gpu/texture.js" */
/** @import { Inputs } from "../values.js" */
/** @import { Box } from "../vector.js" */

/**
 * @typedef {{image: ImageBitmap, sampling: Sampling}} Picture
 * @typedef {object} Material
 * @property {Inputs} inputs By the names in materialInputs.
 * @property {Record<string, Picture | undefined>} maps By the samplers in materialMaps.
 * @property {"OPAQUE" | "MASK" | "BLEND"} [alphaMode]
 * @property {boolean} [doubleSided]
 *
 * @typedef {{material: Material, indices: Uint32Array, positions: Float32Array, normals: Float32Array, colors?: Float32Array, uvs?: Float32Array}} Surface
 * @typedef {{direction: Vec3, inner: number, outer: number}} Spot
 * @typedef {{position: Vec3, color: Vec3, intensity: number, range: number, nightOnly?: boolean, spot?: Spot}} Light
 *
 * @typedef {object} Scene
 * @property {Surface[]} surfaces
 * @property {Light[]} lights
 * @property {Box} bounds
 * @property {Box} framing The part that is worth looking at.
 * @property {{eye: Vec3, target: Vec3}} view
 * @property {number} [floorHeight]
 */

/** @type {Box} */
const origin = { min: [0, 0, 0], max: [0, 0, 0] };

/** @type {Scene} */
export const emptyScene = { surfaces: [], lights: [], bounds: origin, framing: origin, view: emptyView };

/** @type {(boxes: Box[]) => Box} */
export function union(boxes) {
  let { min, max } = boxes[0] ?? origin;
  for (const box of boxes) {
    min = vec3((i) => Math.min(min[i], box.min[i]));
    max = vec3((i) => Math.max(max[i], box.max[i]));
  }
  return { min, max };
}

/** @type {(scene: Scene, by: number) => Scene} */
export function enlarged(scene, by) {
  if (by === 1) return scene;
  /** @type {(box: Box) => Box} */
  const box = ({ min, max }) => ({ min: scaled(min, by), max: scaled(max, by) });
  return {
    surfaces: scene.surfaces.map((surface) => ({ ...surface, positions: surface.positions.map((n) => n * by) })),
    lights: scene.lights.map((lamp) => ({ ...lamp, position: scaled(lamp.position, by), range: lamp.range * by, intensity: lamp.intensity * by * by })),
    bounds: box(scene.bounds),
    framing: box(scene.framing),
    view: { eye: scaled(scene.view.eye, by), target: scaled(scene.view.target, by) },
  };
}

/**
 * Stands a scene on a plain floor, unless it is large enough to have land of its own.
 * @type {(scene: Scene) => Scene}
 */
export function withFloor(scene) {
  const across = Math.max(...sizeOf(scene.bounds));
  if (across > 200) return scene;
  const middle = centreOf(scene.bounds);
  middle[1] = scene.bounds.min[1] - across / 2000;
  const corners = floor.positions.map((corner) => add(middle, vec3((i) => corner[i])));
  /** @type {Surface} */
  const surface = {
    material: { inputs: floor.inputs, maps: {} },
    indices: new Uint32Array(floor.indices),
    positions: new Float32Array(corners.flat()),
    normals: new Float32Array(corners.flatMap(() => [0, 1, 0])),
  };
  const bounds = union([scene.bounds, ...corners.map((corner) => ({ min: corner, max: corner }))]);
  return { ...scene, surfaces: [...scene.surfaces, surface], bounds, floorHeight: middle[1] };
}
