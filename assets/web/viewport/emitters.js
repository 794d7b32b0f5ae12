import { ParticlePool } from "../squall.js";
import { Key } from "./cache.js";
import { Mesh } from "./gpu/mesh.js";
import { Texture } from "./gpu/texture.js";
import { Particles, styleOf } from "./particles.js";

/** @import { DrawCall } from "./drawcall.js" */
/** @import { Shot } from "./shot.js" */

/** Draws the particles of all emitters, far to near, in one draw. */
export class ParticleShape {
  #particles = new Particles();
  #atlas = new Key();
  #mesh;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#mesh = new Mesh(gl);
  }

  /** @type {(call: DrawCall, shot: Shot) => void} */
  draw(call, shot) {
    const count = this.#particles.sample(shot);
    if (count === 0) return;
    const { device } = call;
    const { atlas } = shot;
    if (this.#atlas.changed(atlas) && atlas) {
      const { image } = atlas;
      device.replace("images", new Texture(device.gl, [image.width, image.height], "RGBA8", { linear: true, mipmaps: true }, image));
    }
    device.setBlock("Emitters", { emitters: shot.weather.place.emitters.map((emitter) => styleOf(emitter, atlas)) });
    const { stride } = ParticlePool;
    this.#mesh.setVertices(0, this.#particles.numbers.subarray(0, stride * count), [4, 4, 4, 1], { perInstance: true, stride });
    this.#mesh.setVertices(4, this.#particles.bytes.subarray(0, 4 * count), [4], { perInstance: true });
    call.use();
    this.#mesh.drawQuads(count);
  }
}
