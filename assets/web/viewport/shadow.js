import { Key } from "./cache.js";
import { Target } from "./gpu/texture.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { Meshes } from "./meshes.js" */
/** @import { Shot } from "./shot.js" */

/** Keeps the key light's shadow map, and draws it again only when the light or its reach has moved. */
export class ShadowPass {
  #key = new Key();
  /** @type {Target | undefined} */
  #target;

  /** @param {Device} device */
  constructor(device) {
    this.device = device;
  }

  /** @type {(shot: Shot, meshes: Meshes) => void} */
  draw(shot, meshes) {
    const side = shot.detail.shadowSide;
    if (!shot.shadows || !this.#key.changed(meshes, side, ...shot.shadow.transform)) return;
    if (this.#target?.size[0] !== side) {
      this.#target?.free();
      this.#target = new Target(this.device.gl, [side, side], "DEPTH_COMPONENT32F", { linear: true, compare: true });
      this.device.shared.shadowMap = this.#target.texture;
    }
    meshes.drawDepth(this.#target, shot.shadow.transform);
  }
}
