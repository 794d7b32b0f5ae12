import { DropPool } from "../squall.js";
import { fallBlock, fieldKinds, flakesSize, planDrops, spreadToCorners, veilVertices, volumeClock, volumeDefines, volumeUniforms } from "./air.js";
import { Key } from "./cache.js";
import { Mesh } from "./gpu/mesh.js";
import { seeThrough } from "./surface.js";

/** @import { VolumeShare } from "./air.js" */
/** @import { Device } from "./gpu/device.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Targets } from "./targets.js" */

/** Draws the rain, snow and dust of the whole place, and the volumes. */
export class FallPass {
  #mesh;
  #quality = new Key();
  /** @type {DropPool[]} By the volume's index. */
  #pools = [];
  #corners = new Float32Array(0);

  /** @param {Device} device */
  constructor(device) {
    this.device = device;
    this.#mesh = new Mesh(device.gl);
  }

  /** @type {(shot: Shot, targets: Targets) => void} */
  drawVeil(shot, targets) {
    this.device.setBlock("Fall", fallBlock(shot));
    if (shot.look.rain === 0) return;
    targets.hdr.begin(seeThrough);
    this.device.use("veil.vert", "veil.frag", [shot.defines.boxes]);
    this.device.drawVertices(veilVertices);
  }

  /** @type {(shot: Shot, targets: Targets) => void} */
  drawDrops(shot, targets) {
    const { device } = this, plan = planDrops(shot);
    if (shot.look.snow > 0 || shot.layers.some(({ place }) => place.volumes.some((volume) => volume.kind === "snow"))) device.drawAtlas("flakes", flakesSize);
    if (this.#quality.changed(shot.quality)) this.#pools = [];
    targets.hdr.begin(seeThrough);
    for (const layer of shot.layers) {
      for (const share of planDrops(layer).volumes.reverse()) this.#drawVolume(layer, share);
    }
    for (const kind of fieldKinds.filter((k) => plan[k] > 0)) {
      device.use("field.vert", "drop.frag", [kind, ...shot.defines.lamps, shot.defines.boxes], { count: plan[kind] });
      device.drawVertices(3 * Math.ceil(plan[kind]));
    }
  }

  /** @type {(shot: Shot, share: VolumeShare) => void} */
  #drawVolume(shot, { index, drops }) {
    const { gl } = this.device, volume = shot.place.volumes[index], pool = (this.#pools[index] ??= new DropPool(shot.quality));
    pool.sample(volume, volumeClock(shot, volume));
    if (this.#corners.length < 3 * pool.drops.length) this.#corners = new Float32Array(3 * pool.drops.length);
    spreadToCorners(pool.drops, drops, shot.presence, this.#corners);
    this.#mesh.setVertices(0, this.#corners.subarray(0, 12 * drops), [4]);
    this.device.use("volume.vert", "drop.frag", [volumeDefines[volume.kind], ...shot.defines.lamps, shot.defines.boxes], volumeUniforms(volume));
    gl.drawArrays(gl.TRIANGLES, 0, 3 * drops);
  }
}
