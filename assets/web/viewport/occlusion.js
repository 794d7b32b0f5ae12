import { smooth, Target } from "./gpu/texture.js";
import { fromAbove, occlusionArea } from "./transforms.js";
import { sizeOf } from "./vector.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { Meshes } from "./meshes.js" */

const side = 384;

/** Bakes ambient occlusion from above. */
export class OcclusionPass {
  #target;

  /** @param {Device} device */
  constructor(device) {
    this.device = device;
    this.#target = new Target(device.gl, [side, side], "RGBA16F", smooth);
    device.shared.occlusionMap = this.#target.texture;
  }

  /** @param {Meshes} meshes */
  draw(meshes) {
    const { device } = this, area = occlusionArea(meshes.scene), heights = new Target(device.gl, [2 * side, 2 * side], "DEPTH_COMPONENT32F");
    meshes.drawDepth(heights, fromAbove(area));
    device.shared.heightMap = heights.texture;
    this.#target.begin();
    device.fill("occlusion.frag", [], { extent: sizeOf(area).slice(0, 2) });
    heights.free();
  }
}
