import { hash, hashAt, lerp, unit } from "./maths.js";
import { lightningChannel } from "./source.js";

/** @import { Strike, Vec3 } from "../squall.js" */
/** @import { Source } from "./source.js" */

// Time is cut into slots that hold one strike at most, in their first three quarters.
export const slotSeconds = 2;
export const chance = 0.22;
const salt = 0x6c696768;
const speedOfSound = 343;

/** @type {(seed: number, i: number) => number} */
export const random = (seed, i) => unit(hash(seed, i));

/** @type {(source: Source, placeSeed: number, slot: number) => Strike | undefined} */
export function strikeIn(source, placeSeed, slot) {
  const seed = hashAt(placeSeed ^ salt, slot);
  if (unit(seed) >= chance) return undefined;
  const time = (slot + 0.75 * random(seed, 0)) * slotSeconds;
  if (unit(seed) >= chance * source.level(lightningChannel, time)) return undefined;
  const distance = lerp(250, 3500, random(seed, 1) ** 2);
  const bearing = 2 * Math.PI * random(seed, 2);
  return { time, position: [distance * Math.sin(bearing), 0, -distance * Math.cos(bearing)], strength: lerp(0.5, 1, random(seed, 3)), seed: hash(seed, 4) };
}

/** @type {(strike: Strike, listener: Readonly<Vec3>) => number} */
export const thunderAt = ({ time, position }, listener) =>
  time + Math.hypot(position[0] - listener[0], position[1] - listener[1], position[2] - listener[2]) / speedOfSound;
