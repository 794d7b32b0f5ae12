import { changes, nextMultiple } from "./forecast.js";
import { instant } from "./maths.js";
import { findName } from "./names.js";
import { followable } from "./tables.js";

/** @import { Crossing, Ground, Threshold } from "../squall.js" */

export const groundConditions = ["wetness", "puddles", "snowCover"];

/**
 * Picks out one of groundConditions.
 * @type {(name: string, ground: Ground) => number}
 */
export const groundCondition = (name, ground) => (name === "wetness" || name === "puddles" ? ground[name] : ground.snow);

/** These move between turns too, and so are also probed every so many seconds. */
const restlessConditions = ["wind", "night", "temperature", ...groundConditions];
const restlessStride = 15;

/** Searches for a threshold, with its two sides as states. */
export class Watch {
  /**
   * @param {Threshold} threshold
   * @param {readonly string[]} values The names of the world's values.
   * @param {(name: string, t: number) => number} levelAt
   * @param {(t: number) => number} nextProbe
   */
  constructor({ condition, level = 0 }, values, levelAt, nextProbe) {
    const known = [...followable, ...values, "temperature"];
    const name = known[findName(known, condition)];
    if (!name) throw new RangeError(`"${condition}" is unknown; allowed: ${known.join(", ")}`);
    /** @type {(t: number) => string} */
    this.side = (t) => (levelAt(name, t) > level ? "above" : "below");
    /** @type {(t: number) => number} */
    this.nextProbe = restlessConditions.includes(name) ? (t) => Math.min(nextProbe(t), nextMultiple(t, restlessStride)) : nextProbe;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {Generator<Crossing>}
   */
  *crossings(from, to) {
    for (const change of changes(from, to, this.side, this.nextProbe)) yield { time: change.time, rising: change.to === "above" };
  }

  /** @type {(from: number, horizon: number) => number | undefined} */
  next(from, horizon) {
    const start = instant(from);
    return this.side(start) === "above" ? start : this.crossings(start, start + instant(horizon)).next().value?.time;
  }
}
