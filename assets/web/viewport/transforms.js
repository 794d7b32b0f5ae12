import { Camera } from "./camera.js";
import { dot, scaled } from "./vector.js";

/** @import { Vec3 } from "../squall.js" */
/** @import { Size } from "./camera.js" */

// Matrices are 16 numbers, column by column.

/** @type {(...rows: number[][]) => number[]} */
const fromRows = (...rows) => rows.flatMap((_, column) => rows.map((row) => row[column]));

/** @type {(axis: Vec3, origin: Vec3) => number[]} */
const planeRow = (axis, origin) => [...axis, -dot(axis, origin)];

/** @type {(centre: Vec3, ...axes: Vec3[]) => number[]} */
const orthographic = (centre, ...axes) => fromRows(...axes.map((axis) => planeRow(axis, centre)), [0, 0, 0, 1]);

/**
 * Maps the world to clip space, top row first.
 * @type {(camera: Camera, size: Size, near: number, far: number) => number[]}
 */
export function viewProjection({ eye, right, up, forward, halfHeight }, [width, height], near, far) {
  const across = planeRow(scaled(right, height / width / halfHeight), eye);
  const down = planeRow(scaled(up, -1 / halfHeight), eye);
  const depth = planeRow(scaled(forward, (far + near) / (far - near)), eye);
  depth[3] -= (2 * far * near) / (far - near);
  return fromRows(across, down, depth, planeRow(forward, eye));
}

/**
 * Looks straight down on a box about the origin.
 * @type {(size: Vec3) => number[]}
 */
export const fromAbove = ([x, y, z]) => orthographic([0, 0, 0], [2 / x, 0, 0], [0, 0, 2 / z], [0, -2 / y, 0]);

/** @type {(toward: Vec3, centre: Vec3, radius: number) => number[]} */
export function fromLight(toward, centre, radius) {
  const { right, up, forward } = new Camera(toward, [0, 0, 0]);
  return orthographic(centre, scaled(right, 1 / radius), scaled(up, 1 / radius), scaled(forward, 0.5 / radius));
}

/**
 * Makes an orthographic projection end between 0 and 1.
 * @type {(matrix: number[]) => number[]}
 */
export function toUnitCube(matrix) {
  return matrix.map((number, i) => {
    const inLastRow = i % 4 === 3;
    const inLastColumn = i >= 12;
    if (inLastRow) return number;
    return inLastColumn ? 0.5 * number + 0.5 : 0.5 * number;
  });
}
