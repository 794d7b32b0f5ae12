// The weather at the nodes of a grid on the level's ground, as viewport/weathermap.go gives it to the shaders.

import { driveLook } from "../squall.js";
import { distanceOutside } from "../weather/plane.js";
import { Key } from "./cache.js";
import { Texture } from "./gpu/texture.js";
import { constants, Values } from "./values.js";

/** @import { Place, Sampler, Vec2, Vec3 } from "../squall.js" */
/** @import { Device } from "./gpu/device.js" */
/** @import { Shot } from "./shot.js" */

/** Where each number is among those of a node. */
const field = { rain: 0, cloud: 2, fog: 3, wetness: 4, puddles: 5, snowCover: 6, sun: 11 };
const nodeLength = 12;

const highestBank = constants.number("highestBank");
const zoneReach = constants.number("zoneReach");
const wispHeight = constants.number("wispHeight");
const bankFooting = constants.number("bankFooting");

/**
 * Whether a zone, at any height, is near enough to a node to show in the cells round it.
 * @type {(zone: Place["zones"][number], spot: Vec2, cell: number) => boolean}
 */
const reaches = (zone, [x, z], cell) => distanceOutside(x, z, zone.outline) < zone.feather + zoneReach * cell;

/**
 * The height that fog reaches over a point on the ground: the look's own, or less in or beside a zone that is bounded above.
 * @type {(place: Place, ground: Vec3, cell: number) => number}
 */
function fogTop(place, [x, y, z], cell) {
  let top = y + Math.min(place.look.fogHeight, highestBank);
  for (const zone of place.zones) {
    const ceiling = zone.below + zone.feather / 2;
    if (ceiling < top && reaches(zone, [x, z], cell)) top = ceiling;
  }
  return top;
}

export class WeatherMap {
  #device;
  #layout = new Key();
  #groundTime = NaN;
  #airTime = NaN;
  #nodes = { corner: /** @type {Vec2} */ ([0, 0]), cell: 0, columns: 0, rows: 0, heights: new Float32Array(0), cells: new Float32Array(0) };
  /** @type {number[]} The height that fog reaches at each node. */
  #fogTops = [];
  /** The most wetness, puddles and snow. */
  #deepest = [0, 0, 0];
  /** The least of any channel of any node's tint. */
  #weakestTint = 1;
  /** The box is round the fog that counts as a bank. */
  #banks = { thinnestFog: 0, thickestFog: 0, banksLow: [0, 0, 0], banksHigh: [0, 0, 0] };

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
  }

  /**
   * Fills and uploads the map if the shot needs another, and sets the inputs that follow from it.
   * @param {Shot} shot
   */
  load(shot) {
    const { values, scene, weather, time } = shot;
    values.set({ weakestTint: 1, thinnestFog: 0, thickestFog: 0 });
    if (!shot.varies) return;
    const moved = this.#layout.changed(scene, weather, ...values.eval("mapCorner"), values.number("mapNodes"));
    if (moved) {
      this.#layOut(shot);
      this.#fillTints(shot);
    }
    // The map changes slowly, so it is read only so often: the ground and the air in turn.
    const step = values.number("mapStep");
    const groundTime = step * Math.floor(time / step);
    const airTime = step * (Math.floor(time / step - 0.5) + 0.5);
    if (moved || this.#groundTime !== groundTime) this.#fillGround(weather, groundTime);
    if (moved || this.#airTime !== airTime) this.#fillAir(shot, airTime);
    // The sky's nodes are drawn as shares of the camera's sky, so that is read at the same instant.
    const calm = weather.withoutStorms().atPoint(airTime, shot.eye).look;
    values.set({ calmSky: [calm.sunIntensity / Math.max(weather.place.look.sunIntensity, 1e-9), calm.cloudCover] });
    const { ground, look } = weather.at(time);
    const farGround = [ground.wetness, ground.puddles, ground.snow, look.rain];
    const deepest = values.eval("deepest").map((level, i) => Math.max(level, this.#deepest[i], farGround[i]));
    values.set({ farGround, deepest, weakestTint: this.#weakestTint, ...this.#banks });
  }

  /**
   * Stands each node on the ground.
   * @param {Shot} shot
   */
  #layOut({ values, weather }) {
    const side = values.number("mapNodes");
    const cell = values.number("mapCell");
    const [west, north] = values.eval("mapCorner");
    const heights = new Float32Array(side * side);
    this.#nodes = { corner: [west, north], cell, columns: side, rows: side, heights, cells: new Float32Array(nodeLength * side * side) };
    this.#fogTops = [];
    const lowest = values.number("fogBase");
    for (let i = 0; i < heights.length; i++) {
      const [x, z] = this.#spot(i);
      heights[i] = Math.max(weather.shelter?.height(x, z) ?? lowest, lowest);
      this.#fogTops.push(fogTop(weather.place, [x, heights[i], z], cell));
    }
  }

  /**
   * Gives each node the hue of the fog in the topmost zone that reaches it with thicker fog than the place's.
   * @param {Shot} shot
   */
  #fillTints({ weather: { world, place } }) {
    const tints = this.#fogTops.map(() => [1, 1, 1, 1]);
    for (const zone of place.zones) {
      const conditions = zone.preset ? world.preset(zone.preset) : undefined;
      if (!conditions || conditions.fogDensity <= 1) continue;
      const color = driveLook(place.look, conditions, place.weather.drive).fogColor;
      const brightest = Math.max(...color, 1e-9);
      const tint = [...color.map((level) => level / brightest), 1];
      for (let i = 0; i < tints.length; i++) {
        if (reaches(zone, this.#spot(i), this.#nodes.cell)) tints[i] = tint;
      }
    }
    this.#weakestTint = this.#upload("tintNodes", (i) => tints[i]).reduce((least, level) => Math.min(least, level));
  }

  /** @type {(node: number) => Vec2} */
  #spot(node) {
    const { corner, cell, columns } = this.#nodes;
    return [corner[0] + cell * (node % columns), corner[1] + cell * Math.floor(node / columns)];
  }

  /** @type {(node: number, name: keyof field) => number} */
  #read(node, name) {
    return this.#nodes.cells[nodeLength * node + field[name]];
  }

  /** @type {(weather: Sampler, time: number) => void} */
  #fillGround(weather, time) {
    this.#groundTime = time;
    weather.fillMap(time, this.#nodes);
    const ground = this.#upload("groundNodes", (i) => [this.#read(i, "wetness"), this.#read(i, "puddles"), this.#read(i, "snowCover"), this.#read(i, "rain")]);
    this.#deepest = [0, 1, 2].map((channel) => ground.reduce((most, level, i) => (i % 4 === channel ? Math.max(most, level) : most), 0));
  }

  /**
   * Leaves out the storms, which are drawn as shapes.
   * @type {(shot: Shot, time: number) => void}
   */
  #fillAir({ values, weather }, time) {
    this.#airTime = time;
    weather.withoutStorms().fillMap(time, this.#nodes);
    const base = values.number("fogBase");
    this.#upload("skyNodes", (i) => [this.#read(i, "sun"), this.#read(i, "cloud"), 0, 0]);
    this.#upload("fogNodes", (i) => [1000 * this.#read(i, "fog"), this.#fogTops[i] - base, this.#nodes.heights[i] - base, this.#read(i, "rain")]);
    this.#findBanks();
  }

  #findBanks() {
    const fogs = this.#fogTops.map((_, i) => this.#read(i, "fog"));
    const range = { thinnestFog: Math.min(...fogs), thickestFog: Math.max(...fogs) };
    const faintest = new Values(range).number("faintestBank");
    const margin = this.#nodes.cell;
    let low = [1e9, 1e9, 1e9];
    let high = [-1e9, -1e9, -1e9];
    for (const [i, fog] of fogs.entries()) {
      if (fog <= faintest) continue;
      const [x, z] = this.#spot(i);
      const ground = this.#nodes.heights[i];
      const highestWisp = ground + wispHeight * Math.max(this.#fogTops[i] - ground, 1);
      low = [Math.min(low[0], x - margin), Math.min(low[1], ground - bankFooting), Math.min(low[2], z - margin)];
      high = [Math.max(high[0], x + margin), Math.max(high[1], highestWisp), Math.max(high[2], z + margin)];
    }
    this.#banks = { ...range, banksLow: low, banksHigh: high };
  }

  /** @type {(sampler: string, texelOf: (node: number) => number[]) => Float32Array} */
  #upload(sampler, texelOf) {
    const { columns, rows } = this.#nodes;
    const texels = new Float32Array(4 * columns * rows);
    for (let i = 0; i < columns * rows; i++) texels.set(texelOf(i), 4 * i);
    this.#device.replace(sampler, new Texture(this.#device.gl, [columns, rows], "RGBA16F", { linear: true }, texels));
    return texels;
  }
}
