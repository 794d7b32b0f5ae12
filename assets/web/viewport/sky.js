import { noiseSize } from "./air.js";
import { Key } from "./cache.js";
import { smooth, Target, tiled } from "./gpu/texture.js";
import { rounded } from "./vector.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Targets } from "./targets.js" */

/** The number of rows in the Light block. */
const lightTexels = 15;

/** Draws the atmosphere and the clouds, and works out the light that they give. */
export class SkyPass {
  #table;
  #probe;
  #field;
  #tableKey = new Key();
  #fieldKey = new Key();

  /** @param {Device} device */
  constructor(device) {
    const { gl, shared } = (this.device = device), noise = new Target(gl, noiseSize, "RGBA8", tiled);
    this.#field = new Target(gl, noiseSize, "RGBA8", tiled);
    this.#table = new Target(gl, [64, 48], "RGBA16F", smooth);
    this.#probe = new Target(gl, [lightTexels, 1], "RGBA32F");
    Object.assign(shared, { noiseMap: noise.texture, cloudField: this.#field.texture, skyTable: this.#table.texture });
    noise.begin();
    device.fill("noise.frag");
  }

  /**
   * Fills the Light block and draws the sky at low resolution.
   * @type {(shot: Shot, targets: Targets) => void}
   */
  prepare({ sky, look, key, clouds: { blend, shift }, defines }, targets) {
    const { device } = this, deepestTwilight = -0.085, sunRise = Math.max(sky.sun[1], deepestTwilight);
    if (this.#tableKey.changed(sunRise, look.skyHaze)) {
      this.#table.begin();
      device.fill("atmosphere.frag", [], { sunRise });
    }
    this.#probe.begin();
    device.fill("probe.frag");
    device.copyToBlock("Light", lightTexels);

    const sunGone = -0.11, light = sky.sun[1] > sunGone ? sky.sun : key;
    const lightward = [rounded(light[0], 1 / 32), rounded(light[2], 1 / 32)], layers = { blend, shift, lightward };
    if (this.#fieldKey.changed(blend, ...shift, ...lightward)) {
      this.#field.begin();
      device.fill("cloudfield.frag", [], layers);
    }
    targets.clouds.begin();
    device.use("horizon.vert", "clouds.frag", [defines.quality, "BELOW_HORIZON"]);
    device.drawVertices(3);
    device.use("horizon.vert", "clouds.frag", [defines.quality, "ABOVE_HORIZON", look.cloudCover <= 0.6 && "OPEN_SKY"], layers);
    device.drawVertices(3);
  }

  /**
   * Fills whatever the solid scene has left empty.
   * @type {(shot: Shot, targets: Targets) => void}
   */
  draw({ overcast, sky }, targets) {
    targets.hdr.begin({ depth: "LEQUAL" });
    this.device.fill("sky.frag", [overcast ? "OVERCAST" : sky.sun[1] < 0.1 && "NIGHT"]);
  }
}
