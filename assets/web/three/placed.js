import { BufferAttribute, BufferGeometry, InstancedBufferAttribute } from "three";
import { DropPool, ParticlePool } from "../squall.js";
import { planDrops, spreadToCorners, volumeClock, volumeDefines, volumeUniforms } from "../viewport/air.js";
import { Particles, styleOf } from "../viewport/particles.js";
import { Drawing, order } from "./drawing.js";
import { quads, quadVertices } from "./quads.js";

/** @import { Quality } from "../squall.js" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Atlas } from "../viewport/particles.js" */
/** @import { Shared } from "./drawing.js" */

class VolumeDrawing extends Drawing {
  /** @type {{quality: Quality, pool: DropPool, corners: BufferAttribute} | undefined} */
  #buffers;

  /** @type {(air: Air, index: number, drops: number) => void} */
  update(air, index, drops) {
    if (this.#buffers?.quality !== air.quality) {
      const pool = new DropPool(air.quality);
      const corners = new BufferAttribute(new Float32Array(3 * pool.drops.length), 4);
      this.#buffers = { quality: air.quality, pool, corners };
      this.setGeometry(new BufferGeometry().setAttribute("drop", corners));
    }
    const { pool, corners } = this.#buffers;
    const volume = air.weather.place.volumes[index];
    pool.sample(volume, volumeClock(air, volume));
    spreadToCorners(pool.drops, drops, air.presence, /** @type {Float32Array} */ (corners.array));
    corners.needsUpdate = true;
    this.show(3 * drops, [volumeDefines[volume.kind]], volumeUniforms(volume));
  }
}

class ParticleDrawing extends Drawing {
  #particles = new Particles();
  /** @type {ReturnType<typeof quads> | undefined} */
  #quads;

  /** @type {(air: Air, atlas?: Atlas) => void} */
  update(air, atlas) {
    const count = this.#particles.sample(air);
    const { numbers, bytes } = this.#particles;
    if (count === 0) return;
    if (this.#quads?.buffer.array !== numbers) {
      this.#quads = quads(numbers, ParticlePool.stride, { body: 4, motion: 4, color: 4, blend: 1 });
      this.setGeometry(this.#quads.geometry.setAttribute("bytes", new InstancedBufferAttribute(bytes, 4, true)));
    }
    const { geometry, buffer } = this.#quads;
    const emitters = air.weather.place.emitters.map((emitter) => styleOf(emitter, atlas));
    geometry.instanceCount = count;
    buffer.needsUpdate = true;
    geometry.getAttribute("bytes").needsUpdate = true;
    this.show(quadVertices, [`THREE_EMITTERS ${emitters.length}`, atlas && "IMAGES"], { emitters });
  }
}

/** What an author has placed: the volumes and the emitters. */
export class Placed {
  /** @type {VolumeDrawing[]} By the volume's index. */
  #volumes = [];
  #particles;
  #shared;

  /** @param {Shared} shared */
  constructor(shared) {
    this.#shared = shared;
    this.#particles = new ParticleDrawing(shared, ["particle.vert", "particle.frag"], order.particles);
  }

  /**
   * With no air it draws nothing.
   * @type {(air?: Air, atlas?: Atlas) => void}
   */
  update(air, atlas) {
    for (const drawing of [this.#particles, ...this.#volumes]) drawing?.show(0);
    if (!air) return;
    this.#particles.update(air, atlas);
    for (const { index, drops } of planDrops(air).volumes) {
      this.#volumes[index] ??= new VolumeDrawing(this.#shared, ["volume.vert", "drop.frag"], order.volume);
      this.#volumes[index].update(air, index, drops);
    }
  }
}
