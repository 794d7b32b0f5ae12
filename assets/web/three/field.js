import { boltRecords, fieldKinds, planDrops, veilVertices } from "../viewport/air.js";
import { Key } from "../viewport/cache.js";
import { Drawing, order } from "./drawing.js";
import { quads } from "./quads.js";

/** @import { Air, lightningOf } from "../viewport/air.js" */
/** @import { Stage } from "./drawing.js" */

/** What belongs to the whole place: its rain, snow, dust and lightning. */
export class Field {
  #kinds;
  #veil;
  #bolt;
  #seed = new Key();

  /** @param {Stage} stage */
  constructor(stage) {
    this.#kinds = fieldKinds.map(() => new Drawing(stage, ["field.vert", "drop.frag"], order.field));
    this.#veil = new Drawing(stage, ["veil.vert", "veil.frag"], order.veil);
    this.#bolt = new Drawing(stage, ["bolt.vert", "bolt.frag"], order.bolt);
  }

  /** @type {(air: Air, lightning: ReturnType<typeof lightningOf>) => void} */
  update(air, lightning) {
    const plan = planDrops(air);
    fieldKinds.forEach((kind, i) => this.#kinds[i].show(3 * Math.ceil(plan[kind]), [kind], { count: plan[kind] }));
    this.#veil.show(air.look.rain > 0 ? veilVertices : 0, ["position veilPosition"]); // three.js has taken that name
    if (lightning && this.#seed.changed(lightning.strike.seed)) {
      this.#bolt.setGeometry(quads(boltRecords(lightning.strike.seed), 7, { from: 4, to: 3 }).geometry);
    }
    this.#bolt.show(lightning ? 6 : 0, ["DISTANT"], { foot: lightning?.strike.position, brightness: lightning?.brightness });
  }
}
