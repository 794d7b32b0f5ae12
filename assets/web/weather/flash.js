import { clamp, instant } from "./maths.js";
import { slotSeconds } from "./strike.js";

/** @import { Flash, Sampler, Strike } from "../squall.js" */

// A flash's course, in real seconds from its strike.
const rise = 0.02;
const seconds = 0.45;
const restrikeAfter = 0.18;
/** The most seconds of weather that are searched for a strike to show. */
const search = 120;

/** @type {Strike[]} */
const found = [];

/** @type {(age: number, length: number) => number} */
const stroke = (age, length) => clamp(age / rise, 0, 1) * clamp((length - age) / (length - rise), 0, 1) ** 2;

/** @type {(sampler: Sampler, t: number, speed: number) => Flash | undefined} */
export function flashAt(sampler, t, speed) {
  const pace = Math.max(1, Math.abs(instant(speed))), span = slotSeconds * pace, latest = Math.floor(t / span);
  for (let back = 0; back < 2; back++) {
    // Leaving out a slot's last quarter keeps one flash clear of the next.
    const start = (latest - back) * span, strike = sampler.strikes(start, start + Math.min(0.75 * span, search), found)[0];
    const age = strike ? (t - strike.time) / pace : -1;
    if (age < 0 || age >= seconds) continue;
    const twice = strike.time - start < 0.45 * span;
    const brightness = twice ? Math.max(stroke(age, 0.6 * seconds), 0.7 * stroke(age - restrikeAfter, seconds - restrikeAfter)) : stroke(age, seconds);
    return { strike, brightness: strike.strength * brightness };
  }
}
