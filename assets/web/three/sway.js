import { airValues, carryingWind } from "../viewport/air.js";
import { Key } from "../viewport/cache.js";
import { targetSize } from "../viewport/targets.js";
import { constants } from "../viewport/values.js";
import { rounded } from "../viewport/vector.js";
import { DepthsFromAbove, headroom, mapStep } from "./above.js";

/** @import { WebGLRenderer } from "three" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Uniforms } from "./glsl.js" */
/** @import { Level } from "./level.js" */

const [nodes] = targetSize("bareHeights", constants);
/** The metres along each side of the square round the camera in which plants sway. */
const side = 160;

/** Tells exposed foliage the wind, and the height of the ground that it stands on. */
export class Sway {
  #ground = new DepthsFromAbove();
  #centre = new Key();
  #stale = true;
  #sways = false;
  #uniforms;
  #level;

  /**
   * @param {Uniforms} uniforms
   * @param {Level} level
   */
  constructor(uniforms, level) {
    this.#uniforms = uniforms;
    this.#level = level;
    uniforms.squallBareHeights = { value: null };
    uniforms.squallSway = { value: { on: false, centre: [0, 0, 0], side, headroom } };
  }

  /** @type {(air: Air, hasFoliage: boolean) => void} */
  update(air, hasFoliage) {
    const { squallSway } = this.#uniforms;
    this.#sways = hasFoliage && swaysIn(air);
    const centre = air.eye.map((along) => rounded(along, mapStep));
    if (this.#centre.changed(...centre)) this.#stale = true;
    squallSway.value = { on: this.#sways, centre, side, headroom };
  }

  /** @param {WebGLRenderer} renderer */
  prepare(renderer) {
    if (!this.#sways || !this.#stale) return;
    this.#stale = false;
    this.#ground.draw(renderer, this.#level.survey().ground, { centre: this.#uniforms.squallSway.value.centre, side, nodes });
    this.#uniforms.squallBareHeights.value = this.#ground.texture;
  }

  /** Call it once the level has changed, or the textures have been lost. */
  forget() {
    this.#stale = true;
    this.#ground.forget();
  }

  dispose() {
    this.#ground.dispose();
  }
}

/** @param {Air} air */
function swaysIn(air) {
  const values = airValues(air);
  values.set({ hasFoliage: true, reducedMotion: air.reducedMotion, wind: carryingWind(air), toFraming: 0, pixelSize: 0 });
  return values.holds("sways");
}
