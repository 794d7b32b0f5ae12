import { degree } from "./maths.js";

/** @import { Climate, Vec3 } from "../squall.js" */

/**
 * How the climate at a point differs from that at its place's origin: how many seconds later the
 * fronts arrive, and the °C that height adds.
 * @typedef {{delay: number, warming: number}} Site
 */

/** @type {Readonly<Site>} */
export const origin = { delay: 0, warming: 0 };

/** How sites change for each metre across a place. */
export class SiteGradient {
  /** @param {Climate} [settings] With none, they do not change. */
  constructor(settings) {
    const fronts = settings?.fronts;
    this.delayX = fronts ? -(1 / fronts.speed) * Math.sin(fronts.from * degree) : 0;
    this.delayZ = fronts ? (1 / fronts.speed) * Math.cos(fronts.from * degree) : 0;
    this.warming = settings ? -settings.lapse / 1000 : 0;
    this.flat = !fronts && this.warming === 0;
  }

  /** @type {(x: number, z: number) => number} */
  delay(x, z) {
    return this.delayX * x + this.delayZ * z;
  }

  /** @type {(point: Readonly<Vec3>, out: Site) => Site} */
  at(point, out) {
    out.delay = this.delay(point[0], point[2]);
    out.warming = this.warming * point[1];
    return out;
  }
}
