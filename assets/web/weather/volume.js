import { ease, instant, rest } from "./maths.js";

/** @import { Vec3, Volume } from "../squall.js" */

/** @type {(cycle: NonNullable<Volume["cycle"]>) => number} */
export const periodOf = (cycle) => cycle.clearSeconds + cycle.wetSeconds + 2 * cycle.transitionSeconds;

/** @type {(volume: Volume, t: number) => number} */
export function intensityAt(volume, t) {
  const { cycle, intensity } = volume;
  if (!volume.enabled) return 0;
  if (!cycle) return intensity;
  const fade = cycle.transitionSeconds;
  const rising = rest(instant(t) - volume.epochSeconds, periodOf(cycle)) - cycle.clearSeconds;
  if (rising < fade) return rising < 0 ? 0 : intensity * ease(rising / fade);
  const falling = rising - fade - cycle.wetSeconds;
  return falling < 0 ? intensity : intensity * ease(1 - Math.min(falling, fade) / fade);
}

/** How far outside its box a volume can be heard, in metres. */
const earshot = 15;

/** @type {(volume: Volume, listener: Readonly<Vec3>) => number} */
export function nearness({ position, bounds }, listener) {
  let squared = 0;
  for (let i = 0; i < 3; i++) squared += Math.max(0, Math.abs(listener[i] - position[i]) - bounds[i]) ** 2;
  return ease(Math.max(0, 1 - Math.sqrt(squared) / earshot));
}
