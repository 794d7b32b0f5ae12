import { brightness, flashSeconds } from "./flash.js";
import { hashAt } from "./maths.js";
import { performances } from "./performance.js";

/** @import { AuthoredStrike, Flash, Place, Strike } from "../squall.js" */

// These keep the picture to three flashes a second. They are real seconds.
/** The least time between authored strikes: half a second, less what rounding may take. */
const strikeGap = 0.499;
/** How far an authored strike keeps the weather's own away, and the room that it needs for a second stroke. */
const strikeRoom = 1.25;

const authoredSalt = 0x626f6c74;

/** A place's own strikes and those of its plays, in order of time, less each that follows too soon after another. */
export class AuthoredStrikes {
  /** @type {Strike[]} */
  #list = [];

  /** @param {Place} place */
  constructor(place) {
    /** @type {(strike: AuthoredStrike, start: number) => Strike} */
    const placed = ({ at, position }, start) => {
      // The seed comes from the clip's own time, so that every play shows the same bolt.
      const seed = hashAt(place.seed ^ authoredSalt, Math.floor(at * 1000));
      return { time: start + at, position, strength: 1, seed };
    };
    const played = performances(place).flatMap(({ clip, start, end }) => {
      return clip.strikes.map((strike) => placed(strike, start)).filter((strike) => strike.time <= end);
    });
    const all = [...place.strikes.map((strike) => placed(strike, 0)), ...played].sort((a, b) => a.time - b.time);
    let last = -Infinity;
    for (const strike of all) {
      if (strike.time - last < strikeGap) continue;
      this.#list.push(Object.freeze(strike));
      last = strike.time;
    }
  }

  /**
   * Counts the strikes before t.
   * @param {number} t
   */
  #before(t) {
    let low = 0;
    for (let high = this.#list.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#list[middle].time < t) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * Counts the strikes within some seconds of t.
   * @type {(t: number, seconds: number) => number}
   */
  #near(t, seconds) {
    return this.#before(t + seconds) - this.#before(t - seconds);
  }

  /**
   * Adds the strikes of a span to the weather's own, and removes those that they crowd.
   * @type {(strikes: Strike[], from: number, to: number) => Strike[]}
   */
  merge(strikes, from, to) {
    if (!this.#list.length) return strikes;
    let kept = 0;
    for (const strike of strikes) if (!this.#near(strike.time, strikeRoom)) strikes[kept++] = strike;
    strikes.length = kept;
    for (let i = this.#before(from), last = this.#before(to); i < last; i++) strikes.push(this.#list[i]);
    return strikes.sort((a, b) => a.time - b.time);
  }

  /**
   * Returns the flash of an authored strike, or else the weather's own if none crowds it.
   * @type {(t: number, speed: number, weathers: Flash | undefined) => Flash | undefined}
   */
  flash(t, speed, weathers) {
    // Of the recent strikes, only the first can have had a gap before it.
    const first = this.#before(t - flashSeconds * speed);
    const strike = this.#list[first];
    if (strike && strike.time < t && this.#before(strike.time - strikeGap * speed) === first) {
      const alone = this.#near(strike.time, strikeRoom * speed) === 1;
      return { strike, brightness: brightness((t - strike.time) / speed, alone) };
    }
    return weathers && !this.#near(weathers.strike.time, strikeRoom * speed) ? weathers : undefined;
  }
}
