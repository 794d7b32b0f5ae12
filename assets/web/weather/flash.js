import { clamp } from "./maths.js";
import { slotSeconds } from "./strike.js";

/** @import { Flash, Sampler, Strike } from "../squall.js" */

// A flash's course, in real seconds from its strike.
const rise = 0.02;
export const flashSeconds = 0.45;
const restrikeAfter = 0.18;
/** The most seconds of weather that are searched for a strike to show. */
const search = 120;

/** @type {Strike[]} */
const found = [];

/** @type {(age: number, length: number) => number} */
const stroke = (age, length) => clamp(age / rise, 0, 1) * clamp((length - age) / (length - rise), 0, 1) ** 2;

/**
 * The course of a flash with one stroke or two, at an age in real seconds.
 * @type {(age: number, twice: boolean) => number}
 */
export function brightness(age, twice) {
  if (twice) return Math.max(stroke(age, 0.6 * flashSeconds), 0.7 * stroke(age - restrikeAfter, flashSeconds - restrikeAfter));
  return stroke(age, flashSeconds);
}

/**
 * Returns the flash of the weather's own strikes. It shows one for each two real seconds, at most.
 * @type {(strikes: Sampler["strikes"], t: number, speed: number) => Flash | undefined}
 */
export function weatherFlash(strikes, t, speed) {
  const span = slotSeconds * speed;
  const latest = Math.floor(t / span);
  for (let back = 0; back < 2; back++) {
    // Leaving out a slot's last quarter keeps one flash clear of the next.
    const start = (latest - back) * span;
    const strike = strikes(start, start + Math.min(0.75 * span, search), found)[0];
    const age = strike ? (t - strike.time) / speed : -1;
    if (age < 0 || age >= flashSeconds) continue;
    // Only a strike that is early in its slot has the room for a second stroke.
    return { strike, brightness: strike.strength * brightness(age, strike.time - start < 0.45 * span) };
  }
}
