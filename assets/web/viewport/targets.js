import { smooth, Target, Texture } from "./gpu/texture.js";
import { shrunk } from "./shot.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { Shot } from "./shot.js" */

/** The buffers whose size follows the picture's. */
export class Targets {
  #depth;

  /**
   * @param {Device} device
   * @param {Shot} shot
   */
  constructor({ gl, shared }, { drawn, size, samples, detail }) {
    this.#depth = new Texture(gl, drawn, "DEPTH_COMPONENT32F");
    this.geometry = new Target(gl, drawn, "RGBA32UI", {}, this.#depth);
    this.hdr = new Target(gl, drawn, "RGBA16F", {}, this.#depth);
    this.reflections = new Target(gl, shrunk(drawn, detail.reflectionShrink), "RGBA16F", smooth);
    this.clouds = new Target(gl, shrunk(size, detail.cloudShrink), "RGBA16F", smooth);
    this.ssao = [0, 1].map(() => new Target(gl, shrunk(drawn, 3), "R8", smooth));
    this.glow = [0, 1].map(() => new Target(gl, shrunk(drawn, 4 * samples), "RGBA16F", smooth));
    this.graded = new Target(gl, shrunk(drawn, samples), "RGBA8");
    this.final = new Target(gl, size, "RGBA8");
    Object.assign(shared, {
      geometry: this.geometry.texture, picture: this.hdr.texture, cloudPicture: this.clouds.texture,
      reflections: this.reflections.texture, ssao: this.ssao[0].texture, glow: this.glow[0].texture,
    });
  }

  free() {
    for (const old of [this.#depth, ...Object.values(this).flat()]) old.free();
  }
}
