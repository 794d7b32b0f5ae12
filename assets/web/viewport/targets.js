import { Target } from "./gpu/texture.js";
import { targets } from "./tables.js";

/** @import { Size } from "./camera.js" */
/** @import { Device } from "./gpu/device.js" */
/** @import { Values } from "./values.js" */

const described = Object.fromEntries(targets.map((target) => [target.name, target]));

/** @type {(name: string, values: Values) => Size} */
export function targetSize(name, values) {
  const [width, height] = values.eval(described[name].size);
  return [width, height];
}

/** Holds those of the picture's targets that have been needed so far. */
export class Targets {
  #device;
  /** @type {Map<string, Target>} */
  #made = new Map();

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
  }

  /**
   * Frees the targets that a frame needs at another size.
   * @param {Values} values
   */
  freeMisfits(values) {
    for (const [name, target] of this.#made) {
      const [width, height] = targetSize(name, values);
      if (target.size[0] === width && target.size[1] === height) continue;
      target.free();
      this.#made.delete(name);
      this.#device.share(name, undefined);
    }
  }

  /**
   * Returns a target, making it if need be.
   * @type {(name: string, values: Values) => Target}
   */
  get(name, values) {
    const known = this.#made.get(name);
    if (known) return known;
    const { gl } = this.#device;
    const { format, depth, linear, tiled, mipmaps, compare } = described[name];
    const wrap = tiled ? gl.REPEAT : gl.CLAMP_TO_EDGE;
    const sampling = { linear, mipmaps, compare, wrapS: wrap, wrapT: wrap };
    const depthTexture = depth ? this.get(depth, values).texture : undefined;
    const target = new Target(gl, targetSize(name, values), format, sampling, depthTexture);
    this.#made.set(name, target);
    return target;
  }
}
