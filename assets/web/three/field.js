import { airValues, boltRecords, fieldKinds, planDrops, veilVertices } from "../viewport/air.js";
import { Key } from "../viewport/cache.js";
import { Drawing, order } from "./drawing.js";
import { quads, quadVertices } from "./quads.js";

/** @import { Air, lightningOf } from "../viewport/air.js" */
/** @import { Shared } from "./drawing.js" */

/** How many numbers each input of bolt.vert takes. */
const boltInputs = { from: 4, to: 3 };
/** How many slices each layer of billows is drawn in. */
const slices = 3;

/** What belongs to the whole place: its rain, snow, hail, dust and lightning. */
export class Field {
  #kinds;
  #veil;
  #billows;
  #bolt;
  #blaze;
  #seed = new Key();

  /** @param {Shared} shared */
  constructor(shared) {
    this.#kinds = fieldKinds.map(() => new Drawing(shared, ["field.vert", "drop.frag"], order.field));
    this.#veil = new Drawing(shared, ["veil.vert", "veil.frag"], order.veil);
    this.#billows = new Drawing(shared, ["three/drift.vert", "three/drift.frag"], order.billows);
    this.#bolt = new Drawing(shared, ["bolt.vert", "bolt.frag"], order.bolt);
    this.#blaze = new Drawing(shared, ["blaze.vert", "blaze.frag"], order.bolt);
  }

  /** @type {(air: Air, lightning: ReturnType<typeof lightningOf>) => void} */
  update(air, lightning) {
    const plan = planDrops(air);
    fieldKinds.forEach((kind, i) => this.#kinds[i].show(3 * Math.ceil(plan[kind]), [kind], { count: plan[kind] }));
    this.#veil.show(air.look.rain > 0 ? veilVertices : 0);
    this.#showBillows(air);
    if (lightning && this.#seed.changed(lightning.strike.seed)) {
      this.#bolt.setGeometry(quads(boltRecords(lightning.strike.seed), boltInputs.from + boltInputs.to, boltInputs).geometry);
    }
    this.#bolt.show(lightning ? quadVertices : 0, ["DISTANT"], { foot: lightning?.strike.position, scale: 1, brightness: lightning?.brightness });
    this.#blaze.show(lightning ? 3 : 0, [], { foot: lightning?.strike.position, brightness: lightning?.brightness });
  }

  /**
   * They cover the picture several times over, so they start at high quality.
   * @param {Air} air
   */
  #showBillows(air) {
    const values = airValues(air);
    const strength = [values.number("drift"), values.number("groundDrift")];
    const shown = values.holds("high") && strength.some((each) => each > 0);
    this.#billows.show(shown ? 3 * slices * values.number("billowLayers") : 0, [`SLICES ${slices}`], { strength, dust: air.look.dust });
  }
}
