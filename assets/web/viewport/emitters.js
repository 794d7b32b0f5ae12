import { ParticlePool } from "../squall.js";
import { Key } from "./cache.js";
import { Mesh } from "./gpu/mesh.js";
import { Texture } from "./gpu/texture.js";
import { Particles, spritesSize, styleOf } from "./particles.js";
import { seeThrough } from "./surface.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Targets } from "./targets.js" */

/** Draws the particles of all emitters, far to near, in one draw. */
export class EmitterPass {
  #particles = new Particles();
  #atlas = new Key();
  #mesh;

  /** @param {Device} device */
  constructor(device) {
    this.device = device;
    this.#mesh = new Mesh(device.gl);
  }

  /** @type {(shot: Shot, targets: Targets) => void} */
  draw(shot, targets) {
    const { device } = this, { gl, shared } = device, { atlas } = shot, { stride } = ParticlePool;
    const count = this.#particles.sample(shot);
    if (count === 0) return;
    device.drawAtlas("sprites", spritesSize);
    if (this.#atlas.changed(atlas)) {
      shared.images?.free();
      shared.images = atlas && new Texture(gl, [atlas.image.width, atlas.image.height], "RGBA8", { linear: true, mipmaps: true }, atlas.image);
    }
    device.setBlock("Emitters", { emitters: shot.place.emitters.map((emitter) => styleOf(emitter, atlas)) });
    this.#mesh.setVertices(0, this.#particles.numbers.subarray(0, stride * count), [4, 4, 4, 1], { perInstance: true, stride });
    this.#mesh.setVertices(4, this.#particles.bytes.subarray(0, 4 * count), [4], { perInstance: true });
    targets.hdr.begin(seeThrough);
    device.use("particle.vert", "particle.frag", [...shot.defines.lamps, atlas && "IMAGES"]);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }
}
