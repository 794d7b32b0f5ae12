import { clamp } from "../weather/maths.js";
import { Camera, maxDistance } from "./camera.js";
import { add, centreOf, dot, length, rounded, scaled, sizeOf, sub, vec3 } from "./vector.js";

/** @import { Vec3 } from "../squall.js" */
/** @import { Size } from "./camera.js" */
/** @import { Scene } from "./scene/scene.js" */
/** @import { Box } from "./vector.js" */

// Matrices are 16 numbers, column by column.

/** @type {(...rows: number[][]) => number[]} */
const fromRows = (...rows) => rows.flatMap((_, column) => rows.map((row) => row[column]));

/** @type {(axis: Vec3, origin: Vec3) => number[]} */
const planeRow = (axis, origin) => [...axis, -dot(axis, origin)];

/** @type {(centre: Vec3, ...axes: Vec3[]) => number[]} */
const parallel = (centre, ...axes) => fromRows(...axes.map((axis) => planeRow(axis, centre)), [0, 0, 0, 1]);

/** @param {Camera} camera */
export const nearPlane = (camera) => clamp(camera.distance / 200, 0.05, 5);

/**
 * Maps the world to clip space, top row first.
 * @type {(camera: Camera, size: Size) => number[]}
 */
export function viewProjection(camera, [width, height]) {
  const { eye, right, up, forward, halfHeight } = camera;
  const near = nearPlane(camera), far = 5 * maxDistance;
  const depth = planeRow(scaled(forward, (far + near) / (far - near)), eye);
  depth[3] -= (2 * far * near) / (far - near);
  return fromRows(planeRow(scaled(right, height / width / halfHeight), eye), planeRow(scaled(up, -1 / halfHeight), eye), depth, planeRow(forward, eye));
}

/** @type {(scene: Scene) => Box} */
export function occlusionArea({ framing }) {
  const size = sizeOf(framing), side = 0.6 * Math.max(size[0], size[2]) + 4;
  /** @type {Vec3} */
  const half = [side, size[1] / 2 + 0.5, side];
  return { min: sub(centreOf(framing), half), max: add(centreOf(framing), half) };
}

/** @param {Box} box */
export function fromAbove(box) {
  const [x, y, z] = sizeOf(box);
  return parallel(centreOf(box), [2 / x, 0, 0], [0, 0, 2 / z], [0, -2 / y, 0]);
}

/** @type {(scene: Scene, camera: Camera) => {centre: Vec3, radius: number}} */
export function shadowSphere({ framing }, camera) {
  const whole = 0.55 * length(sizeOf(framing)) + 0.5;
  const radius = 2 ** Math.ceil(Math.log2(Math.max(1.5 * camera.distance, 64)));
  if (whole <= 1.25 * radius) return { centre: centreOf(framing), radius: whole };
  return { centre: vec3((i) => rounded(camera.target[i], radius / 4)), radius };
}

/** @type {(toward: Vec3, centre: Vec3, radius: number) => number[]} */
export function fromLight(toward, centre, radius) {
  const { right, up, forward } = new Camera(toward, [0, 0, 0]);
  return parallel(centre, scaled(right, 1 / radius), scaled(up, 1 / radius), scaled(forward, 0.5 / radius));
}

/**
 * Makes a parallel projection end between 0 and 1.
 * @type {(matrix: number[]) => number[]}
 */
export const toUnitCube = (matrix) => matrix.map((n, i) => (i % 4 === 3 ? n : 0.5 * n + (i >= 12 ? 0.5 : 0)));

/** @param {Scene} scene */
export function slabRim({ framing, bounds }) {
  const centre = centreOf(framing), size = sizeOf(framing), detail = Math.max(size[0], size[2]);
  const behind = sub(centre, bounds.min), ahead = sub(bounds.max, centre);
  const radius = Math.min(behind[0], behind[2], ahead[0], ahead[2]);
  if (radius <= 2 * detail) return [0, 0, 0, 0];
  return [centre[0], centre[2], 1 / radius, Number(bounds.max[1] <= framing.max[1] && radius > 9 * detail)];
}
