import { clamp, degree } from "../weather/maths.js";
import { constants } from "./values.js";
import { add, cross, distance, length, normalised, scaled, sub } from "./vector.js";

/** @import { Vec3 } from "../squall.js" */

/** @typedef {[width: number, height: number]} Size */

const defaultFOV = constants.number("defaultFOV");
const maxFOV = constants.number("maxFOV");
const maxPitch = constants.number("maxPitch") * degree;
const minDistance = constants.number("minDistance");
const maxDistance = constants.number("maxDistance");

/** Looks from its eye to its target, upright. Its methods return a moved copy. */
export class Camera {
  /**
   * @param {Vec3} eye
   * @param {Vec3} target
   * @param {number} fov Vertical, in degrees.
   */
  constructor(eye, target, fov = defaultFOV) {
    this.eye = eye;
    this.target = target;
    this.fov = fov;
    this.distance = distance(eye, target);
    /** @type {Vec3} */
    this.forward = this.distance > 0 ? normalised(sub(target, eye)) : [0, 0, -1];
    const across = cross(this.forward, [0, 1, 0]);
    /** @type {Vec3} */
    this.right = length(across) > 1e-6 ? normalised(across) : [1, 0, 0]; // looking straight up or down
    this.up = cross(this.right, this.forward);
    /** Half the height of the view, one metre from the eye. */
    this.halfHeight = Math.tan((Math.min(fov, maxFOV) * degree) / 2);
  }

  /**
   * Swings the eye round the target, by radians for a drag to the right and a drag down.
   * @type {(yaw: number, pitch: number) => Camera}
   */
  orbit(yaw, pitch) {
    const heading = Math.atan2(this.right[2], this.right[0]) + yaw;
    const rise = clamp(Math.asin(clamp(this.forward[1], -1, 1)) - pitch, -maxPitch, maxPitch);
    /** @type {Vec3} */
    const forward = [Math.sin(heading) * Math.cos(rise), Math.sin(rise), -Math.cos(heading) * Math.cos(rise)];
    return this.#facing(forward, this.distance);
  }

  /**
   * Multiplies the distance to the target.
   * @type {(factor: number) => Camera}
   */
  zoom(factor) {
    return this.#facing(this.forward, this.distance * factor);
  }

  /**
   * Slides so that the target follows a drag, which is measured in heights of the picture.
   * @type {(across: number, down: number) => Camera}
   */
  pan(across, down) {
    const height = 2 * this.halfHeight * this.distance;
    const by = add(scaled(this.right, -across * height), scaled(this.up, down * height));
    return new Camera(add(this.eye, by), add(this.target, by), this.fov);
  }

  /**
   * Moves the eye so that it sees the target in a direction, from so many metres away.
   * @type {(forward: Vec3, metres: number) => Camera}
   */
  #facing(forward, metres) {
    const toTarget = scaled(forward, clamp(metres, minDistance, maxDistance));
    return new Camera(sub(this.target, toTarget), this.target, this.fov);
  }
}
