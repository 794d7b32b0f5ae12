import { hash, hashAt, lerp, unit } from "./maths.js";
import { lightningChannel } from "./source.js";

/** @import { Strike, Vec3 } from "../squall.js" */
/** @import { Source } from "./source.js" */

// Time is cut into slots that hold one strike at most, in their first three quarters.
export const slotSeconds = 2;
const chance = 0.22;
const salt = 0x6c696768;
const speedOfSound = 343;

/** @type {(seed: number, i: number) => number} */
const random = (seed, i) => unit(hash(seed, i));

/** @type {(source: Source, placeSeed: number, from: number, to: number, out: Strike[]) => void} */
export function addStrikes(source, placeSeed, from, to, out) {
  for (let slot = Math.floor(from / slotSeconds); slot * slotSeconds < to; slot++) {
    const seed = hashAt(placeSeed ^ salt, slot);
    if (unit(seed) >= chance) continue;
    const time = (slot + 0.75 * random(seed, 0)) * slotSeconds;
    if (time < from || time >= to || unit(seed) >= chance * source.level(lightningChannel, time)) continue;
    const distance = lerp(250, 3500, random(seed, 1) ** 2);
    const bearing = 2 * Math.PI * random(seed, 2);
    out.push({ time, position: [distance * Math.sin(bearing), 0, -distance * Math.cos(bearing)], strength: lerp(0.5, 1, random(seed, 3)), seed: hash(seed, 4) });
  }
}

/** @type {(strike: Strike, listener: Readonly<Vec3>) => number} */
export const thunderAt = ({ time, position }, listener) =>
  time + Math.hypot(position[0] - listener[0], position[1] - listener[1], position[2] - listener[2]) / speedOfSound;
