/** @import { Vec3 } from "../squall.js" */

/** @typedef {Readonly<Vec3>} V */
/** @typedef {{min: Vec3, max: Vec3}} Box */

/** @type {(f: (axis: number) => number) => Vec3} */
export const vec3 = (f) => [f(0), f(1), f(2)];
/** @type {(a: V, b: V) => Vec3} */
export const add = (a, b) => vec3((i) => a[i] + b[i]);
/** @type {(a: V, b: V) => Vec3} */
export const sub = (a, b) => vec3((i) => a[i] - b[i]);
/** @type {(a: V, by: number) => Vec3} */
export const scaled = (a, by) => vec3((i) => a[i] * by);
/** @type {(a: V, b: V) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: V, b: V) => Vec3} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: V) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** @type {(a: V, b: V) => number} */
export const distance = (a, b) => length(sub(a, b));
/** @type {(a: V) => Vec3} */
export const normalised = (a) => scaled(a, 1 / length(a));

/** @type {(box: Box) => Vec3} */
export const centreOf = (box) => scaled(add(box.min, box.max), 0.5);
/** @type {(box: Box) => Vec3} */
export const sizeOf = (box) => sub(box.max, box.min);

/**
 * It is 0 from inside the box.
 * @type {(point: V, box: {position: V, bounds: V}) => number}
 */
export const distanceToBox = (point, { position, bounds }) => length(vec3((i) => Math.max(0, Math.abs(point[i] - position[i]) - bounds[i])));

/** @type {(value: number, step: number) => number} */
export const rounded = (value, step) => step * Math.floor(value / step + 0.5);

/** @type {(value: number) => number} */
export const fraction = (value) => value - Math.floor(value);

/**
 * Keeps at most n items.
 * @type {<T>(items: T[], n: number, away: (item: T) => number) => T[]}
 */
export const nearest = (items, n, away) => (items.length <= n ? items : [...items].sort((a, b) => away(a) - away(b)).slice(0, n));
