import { boltRecords } from "./air.js";
import { Key } from "./cache.js";
import { Mesh } from "./gpu/mesh.js";
import { seeThrough } from "./surface.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Targets } from "./targets.js" */

/** Draws the bolt of the strike that is flashing. */
export class LightningPass {
  #seed = new Key();
  #segments = 0;
  #mesh;

  /** @param {Device} device */
  constructor(device) {
    this.device = device;
    this.#mesh = new Mesh(device.gl);
  }

  /** @type {(shot: Shot, targets: Targets) => void} */
  draw({ lightning }, targets) {
    if (!lightning) return;
    const { gl } = this.device, { strike, brightness } = lightning;
    if (this.#seed.changed(strike.seed)) {
      const records = boltRecords(strike.seed);
      this.#segments = records.length / 7;
      this.#mesh.setVertices(0, records, [4, 3], { perInstance: true });
    }
    targets.hdr.begin(seeThrough);
    this.device.use("bolt.vert", "bolt.frag", [], { foot: strike.position, brightness });
    this.#mesh.bind();
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.#segments);
  }
}
