import { clamp, instant } from "./maths.js";

/** @import { Change } from "../squall.js" */

export const yearSeconds = 365 * 86400;

/** A forecast searches in whole milliseconds, so a change has one time whatever span it is found in. */
const millisPerSecond = 1000;

/**
 * The last whole millisecond that is not after t.
 * @type {(t: number) => number}
 */
function milliseconds(t) {
  const nearest = Math.floor(t * millisPerSecond + 0.5);
  return nearest / millisPerSecond > t ? nearest - 1 : nearest;
}

/** @type {(t: number, step: number) => number} */
export const nextMultiple = (t, step) => (Math.floor(t / step) + 1) * step;

/**
 * Searches a state between probes, and yields its changes after one instant and up to another.
 * @param {number} from
 * @param {number} to
 * @param {(t: number) => string} stateAt
 * @param {(t: number) => number} nextProbe
 * @returns {Generator<Change>}
 */
export function* changes(from, to, stateAt, nextProbe) {
  const last = milliseconds(instant(to));
  let known = milliseconds(instant(from));
  let state = stateAt(instant(from));
  while (known < last) {
    const probe = clamp(Math.ceil(nextProbe(known / millisPerSecond) * millisPerSecond), known + 1, last);
    const final = stateAt(probe / millisPerSecond);
    while (state !== final) {
      let changed = probe;
      let next = final;
      while (changed - known > 1) {
        const middle = Math.floor((known + changed) / 2);
        const found = stateAt(middle / millisPerSecond);
        if (found === state) {
          known = middle;
        } else {
          changed = middle;
          next = found;
        }
      }
      yield { time: changed / millisPerSecond, from: state, to: next };
      known = changed;
      state = next;
    }
    known = probe;
  }
}
