import { changes, yearSeconds } from "./forecast.js";
import { newGround } from "./ground.js";
import { findStrikers } from "./localstrike.js";
import { ease, lerp } from "./maths.js";
import { Nearby } from "./nearby.js";
import { snowCover } from "./snowpack.js";
import { Moment } from "./source.js";
import { fallWeight, layOver, onsetOf } from "./staging.js";
import { layStain, leaveStain, stainOf } from "./tint.js";
import { leaveTrail } from "./trail.js";

/** @import { Change, Ground, Vec3 } from "../squall.js" */
/** @import { Layer } from "./local.js" */
/** @import { Site } from "./site.js" */
/** @import { StormTrack } from "./storm.js" */
/** @import { PlacedZone } from "./zone.js" */

/** The weather at one point and instant, before it meets the look. */
export class Reading {
  moment = new Moment();
  ground = newGround();
  /** How far the tints on the ground are from white. */
  stain = new Float64Array(6);
  /** NaN where there is none. */
  temperature = NaN;
}

/**
 * Reads one layer at one site.
 * @typedef {{skyOnly?: boolean, stains?: boolean, read: (out: Reading, layer: Layer, t: number, site: Readonly<Site>) => void}} LayerReader
 */

/** @type {LayerReader} */
export const exactReader = {
  read(out, layer, t, site) {
    const source = layer.sourceAt(site);
    source.moment(t, out.moment);
    layer.groundOf(source, t, site, out.ground);
    out.temperature = layer.temperatureAt(t, site);
  },
};

/** @type {LayerReader} Includes the tints of the ground. */
export const stainReader = {
  stains: true,
  read(out, layer, t, site) {
    stainOf(layer, layer.sourceAt(site), t, site, out.stain);
    exactReader.read(out, layer, t, site);
  },
};

/** @type {LayerReader} */
export const skyReader = {
  skyOnly: true,
  read(out, layer, t, site) {
    layer.sourceAt(site).moment(t, out.moment);
  },
};

/** The weight of each state at a point. */
class States {
  count = 0;
  /** @type {string[]} */
  names = [];
  /** @type {number[]} */
  weights = [];

  /** @param {string} name */
  reset(name) {
    this.count = 0;
    this.lay(name, 1);
  }

  /** @type {(name: string, weight: number) => void} */
  lay(name, weight) {
    let known = false;
    for (let i = 0; i < this.count; i++) {
      this.weights[i] *= 1 - weight;
      if (this.names[i] !== name) continue;
      this.weights[i] += weight;
      known = true;
    }
    if (known) return;
    this.names[this.count] = name;
    this.weights[this.count++] = weight;
  }

  /** The later wins a tie. */
  heaviest() {
    let best = 0;
    for (let i = 1; i < this.count; i++) if (this.weights[i] >= this.weights[best]) best = i;
    return this.names[best];
  }
}

const states = new States();
const zoneReading = new Reading();
const stateReading = new Reading();
const site = { delay: 0, warming: 0 };
/**
 * The layers that show at a point, from the bottom up, and how far each reaches it.
 * @type {{count: number, layers: Layer[], progress: number[]}}
 */
const covers = { count: 0, layers: [], progress: [] };

/** A place's own weather, with the zones and the storms that lie over it. */
export class Regions {
  /**
   * @param {Layer} own
   * @param {PlacedZone[]} zones
   * @param {StormTrack[]} storms
   */
  constructor(own, zones, storms) {
    this.own = own;
    this.zones = zones;
    this.storms = storms;
    this.nearZones = new Nearby(zones);
    this.nearStorms = new Nearby(storms);
    this.strikers = findStrikers(own.context, zones, storms);
    this.varies = zones.length > 0 || storms.length > 0 || !own.gradient.flat;
  }

  /** @param {Readonly<Vec3>} point */
  #findCovers(point) {
    covers.layers[0] = this.own;
    covers.count = 1;
    for (const zone of this.nearZones.at(point[0], point[2])) {
      const progress = zone.progress(point);
      if (progress === 0) continue;
      if (progress === 1) covers.count = 0;
      const layer = zone.layer();
      // A layer that lies over nothing but itself changes nothing.
      if (covers.count === 1 && covers.layers[0] === layer) continue;
      covers.layers[covers.count] = layer;
      covers.progress[covers.count++] = progress;
    }
  }

  /**
   * Lays the zones over the place, and the storms over both.
   * @type {(out: Reading, t: number, point: Readonly<Vec3>, reader: LayerReader) => Reading}
   */
  readPoint(out, t, point, reader) {
    const { own } = this;
    const x = point[0];
    const z = point[2];
    this.#findCovers(point);
    own.gradient.at(point, site);
    reader.read(out, covers.layers[0], t, site);
    states.reset(out.moment.state);
    for (let i = 1; i < covers.count; i++) {
      const progress = covers.progress[i];
      reader.read(zoneReading, covers.layers[i], t, site);
      this.#layMoment(out.moment, zoneReading.moment, progress);
      if (reader.stains) layStain(out, zoneReading, ease(progress));
      this.#layGround(out.ground, zoneReading.ground, progress);
      out.temperature = lerp(out.temperature, zoneReading.temperature, ease(progress));
    }
    for (const track of this.nearStorms.at(x, z)) {
      const progress = track.progress(track.age(t), x, z);
      if (progress > 0) this.#layMoment(out.moment, track.weather, progress);
      if (!reader.skyOnly && own.drivesRain) leaveTrail(track, out.ground, t, x, z, own.context);
      if (reader.stains) leaveStain(track, out, t, x, z, own.context);
    }
    out.moment.state = states.heaviest();
    return out;
  }

  /** @type {(moment: Moment, over: Moment, progress: number) => void} */
  #layMoment(moment, over, progress) {
    if (progress === 1) {
      moment.copy(over);
      states.reset(over.state);
    } else {
      layOver(this.own.context, moment, over, progress);
      states.lay(over.state, ease(progress));
    }
    if (progress >= 0.5) moment.turn(over.turnFrom, over.turnTo, over.progress);
  }

  /**
   * In a staged place, the higher of two levels reaches only as far as its rain.
   * How much higher makes no difference, so the result never rises while both fall.
   * @type {(ground: Ground, over: Ground, progress: number) => void}
   */
  #layGround(ground, over, progress) {
    ground.wetness = this.#lay(ground.wetness, over.wetness, progress);
    ground.puddles = this.#lay(ground.puddles, over.puddles, progress);
    ground.snowDepth = this.#lay(ground.snowDepth, over.snowDepth, progress);
    ground.snow = this.own.snowpack ? snowCover(ground.snowDepth) : this.#lay(ground.snow, over.snow, progress);
  }

  /** @type {(from: number, to: number, progress: number) => number} */
  #lay(from, to, progress) {
    const { context } = this.own;
    const onset = to > from ? onsetOf(context, 0, 1) : onsetOf(context, 1, 0);
    return lerp(from, to, fallWeight(progress, onset));
  }

  /** @type {(t: number, point: Readonly<Vec3>) => string} */
  stateAt(t, point) {
    return this.readPoint(stateReading, t, point, skyReader).moment.state;
  }

  /** @type {(from: number, to: number, point: Readonly<Vec3>) => Generator<Change>} */
  forecastAt(from, to, point) {
    return changes(from, to, (t) => this.stateAt(t, point), this.probesAt(point));
  }

  /**
   * Returns a source's nextProbe for the weather at a point.
   * @type {(point: Readonly<Vec3>) => (t: number) => number}
   */
  probesAt(point) {
    this.#findCovers(point);
    const layers = covers.layers.slice(0, covers.count);
    const storms = this.nearStorms.at(point[0], point[2]);
    return (t) =>
      Math.min(t + yearSeconds, ...layers.map(({ source }) => source.nextProbe(t)), ...storms.map((track) => track.nextProbe(t, point[0], point[2])));
  }
}
