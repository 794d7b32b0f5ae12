import { slot } from "./conditions.js";
import { finestStep } from "./grid.js";
import { copyGround, withLook } from "./ground.js";
import { lerp } from "./maths.js";
import { length } from "./plane.js";
import { exactReader, Reading } from "./point.js";
import { inLevel } from "./zone.js";

/** @import { Vec3, WeatherMap } from "../squall.js" */
/** @import { Layer } from "./local.js" */
/** @import { LayerReader, Regions } from "./point.js" */

/** The numbers that a node has in a map's cells. */
const stride = 12;
const warmingStep = 0.5; // °C
/** More steps of warming than there are between any two heights of a level. */
const warmingSteps = 2 ** 14;

/**
 * Keeps each layer's readings of one instant at evenly spaced sites.
 * @implements {LayerReader}
 */
class Lattice {
  delayStep = 0;
  /** @type {Map<Layer, Map<number, Reading>>} */
  #index = new Map();
  /** @type {Reading[]} */
  #readings = [];
  #used = 0;
  #site = { delay: 0, warming: 0 };

  /** @type {(layer: Layer, cell: number) => void} */
  reset({ gradient, climate }, cell) {
    this.#index.clear();
    this.#used = 0;
    this.delayStep = Math.max(finestStep / climate.settings.pace, Math.abs(cell) * length(gradient.delayX, gradient.delayZ));
  }

  /** @type {LayerReader["read"]} */
  read(out, layer, t, site) {
    const delay = Math.floor(site.delay / this.delayStep);
    const warming = Math.floor(site.warming / warmingStep);
    const later = site.delay / this.delayStep - delay;
    const warmer = site.warming / warmingStep - warming;
    let total = 0;
    for (let corner = 0; corner < 4; corner++) {
      const weight = (corner & 1 ? later : 1 - later) * (corner & 2 ? warmer : 1 - warmer);
      if (weight === 0) continue;
      const { moment, ground, temperature } = this.#node(layer, delay + (corner & 1), warming + (corner >> 1), t);
      if (total === 0) {
        out.moment.copy(moment);
        copyGround(ground, out.ground);
        out.temperature = temperature;
        total = weight;
        continue;
      }
      total += weight;
      const share = weight / total;
      out.moment.blendTowards(moment, share);
      out.ground.wetness = lerp(out.ground.wetness, ground.wetness, share);
      out.ground.puddles = lerp(out.ground.puddles, ground.puddles, share);
      out.ground.snow = lerp(out.ground.snow, ground.snow, share);
      out.ground.snowDepth = lerp(out.ground.snowDepth, ground.snowDepth, share);
      out.temperature = lerp(out.temperature, temperature, share);
    }
  }

  /** @type {(layer: Layer, delay: number, warming: number, t: number) => Reading} */
  #node(layer, delay, warming, t) {
    let nodes = this.#index.get(layer);
    if (!nodes) {
      nodes = new Map();
      this.#index.set(layer, nodes);
    }
    const key = delay * warmingSteps + warming;
    let reading = nodes.get(key);
    if (!reading) {
      reading = this.#readings[this.#used++] ??= new Reading();
      this.#site.delay = delay * this.delayStep;
      this.#site.warming = warming * warmingStep;
      exactReader.read(reading, layer, t, this.#site);
      nodes.set(key, reading);
    }
    return reading;
  }
}

const lattice = new Lattice();
const reading = new Reading();
/** @type {Vec3} */
const point = [0, 0, 0];

/** @type {(regions: Regions, t: number, map: WeatherMap) => Float32Array<ArrayBuffer>} */
export function fillMap(regions, t, map) {
  const { corner, cell, columns, heights } = map;
  const count = Math.max(0, columns) * Math.max(0, map.rows);
  const cells = map.cells?.length === stride * count ? map.cells : new Float32Array(stride * count);
  const { look, weather: { drive } } = regions.own.context.place;
  const falls = drive.includes("rain") ? 1 : 0;
  const clouds = drive.includes("sky") ? 1 : 0;
  const strikes = drive.includes("lightning") ? 1 : 0;
  const fogs = drive.includes("fog");
  const dims = drive.includes("lights");
  lattice.reset(regions.own, cell);
  for (let i = 0; i < count; i++) {
    point[0] = corner[0] + cell * (i % columns);
    point[1] = heights && i < heights.length ? heights[i] : 0;
    point[2] = corner[1] + cell * Math.floor(i / columns);
    const { moment: { numbers }, ground, temperature } = regions.readPoint(reading, t, inLevel(point, point), lattice);
    withLook(ground, look);
    let at = stride * i;
    cells[at++] = Math.max(look.rain, numbers[slot.rain] * falls);
    cells[at++] = Math.max(look.snow, numbers[slot.snow] * falls);
    cells[at++] = Math.max(look.cloudCover, numbers[slot.overcast] * clouds);
    cells[at++] = look.fogDensity * (fogs ? numbers[slot.fogDensity] : 1);
    cells[at++] = ground.wetness;
    cells[at++] = ground.puddles;
    cells[at++] = ground.snow;
    cells[at++] = ground.snowDepth;
    cells[at++] = temperature || 0;
    cells[at++] = numbers[slot.lightning] * strikes;
    cells[at++] = Math.max(look.dust, numbers[slot.dust] * falls);
    cells[at] = dims ? numbers[slot.sun] : 1;
  }
  map.cells = cells;
  return cells;
}
