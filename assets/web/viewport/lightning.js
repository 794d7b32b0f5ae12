import { boltRecords } from "./air.js";
import { Key } from "./cache.js";
import { Mesh } from "./gpu/mesh.js";

/** @import { DrawCall } from "./drawcall.js" */
/** @import { Shot } from "./shot.js" */

/** Draws the bolt of the strike that is flashing. */
export class BoltShape {
  #seed = new Key();
  #segments = 0;
  #mesh;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#mesh = new Mesh(gl);
  }

  /** @type {(call: DrawCall, shot: Shot) => void} */
  draw(call, { lightning }) {
    if (lightning && this.#seed.changed(lightning.strike.seed)) {
      const records = boltRecords(lightning.strike.seed);
      this.#segments = records.length / 7;
      this.#mesh.setVertices(0, records, [4, 3], { perInstance: true });
    }
    call.use();
    this.#mesh.drawQuads(this.#segments);
  }
}
