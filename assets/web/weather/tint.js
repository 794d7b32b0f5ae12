import { slot } from "./conditions.js";
import { newGround } from "./ground.js";
import { clamp, lerp } from "./maths.js";
import { carrier, faintest, rainTintChannel, snowTintChannel } from "./source.js";
import { leaveTrail } from "./trail.js";

/** @import { DrivenLook, Ground } from "../squall.js" */
/** @import { PlaceContext } from "./context.js" */
/** @import { Layer } from "./local.js" */
/** @import { Reading } from "./point.js" */
/** @import { Site } from "./site.js" */
/** @import { Source } from "./source.js" */
/** @import { StormTrack } from "./storm.js" */

// A stain is how far the tints on the ground are from white: the water's red, green and blue, and then the snow's.
const waterStain = 0;
const snowStain = 3;

/**
 * Sets a stain to what the weather of a site has left of its tints.
 * @type {(layer: Layer, source: Source, t: number, site: Readonly<Site>, stain: Float64Array) => void}
 */
export function stainOf({ context, snowpack }, source, t, site, stain) {
  const { lags } = context;
  const { look } = context.place;
  const waterFall = Math.max(lags[0].fall, lags[1].rise + lags[1].fall);
  topLayer(source, rainTintChannel, lags[0].rise, waterFall, water(look), t, stain);
  if (snowpack) snowpack.stain(t, site, stain, snowStain);
  else topLayer(source, snowTintChannel, lags[2].rise, lags[2].fall, look.snowCover, t, stain);
}

/**
 * Sets three numbers of a stain to the mean of the last full cover that fell, however long ago, while the ground can show it.
 * It goes back through cells of absolute time. `own` is the untinted level that the look always has.
 * @type {(source: Source, red: number, rise: number, fall: number, own: number, t: number, stain: Float64Array) => void}
 */
function topLayer(source, red, rise, fall, own, t, stain) {
  const cells = 48;
  const step = (rise + fall) / cells;
  const oldest = t - rise - fall;
  const first = red - rainTintChannel;
  stain.fill(0, first, first + 3);
  let fallen = 0; // in seconds of the full level
  for (let index = Math.floor(t / step); fallen < rise; index--) {
    const from = Math.max(oldest, index * step);
    const to = Math.min(t, (index + 1) * step);
    if (to <= oldest) break;
    const inCell = source.integral(carrier(red), from, to);
    if (!(inCell > 0)) continue;
    const showing = Math.min(1, (rise - fallen) / inCell);
    for (let i = 0; i < 3; i++) stain[first + i] += showing * source.integral(red + i, from, to);
    fallen += inCell;
  }
  const thickness = clamp(fallen, rise * Math.max(faintest, own), rise);
  for (let i = 0; i < 3; i++) stain[first + i] /= thickness;
}

/** @type {(ground: Pick<Ground, "wetness" | "puddles">) => number} */
const water = (ground) => Math.max(ground.wetness, ground.puddles);

/** @type {(beneath: number, over: number, weight: number) => number} */
function shareOf(beneath, over, weight) {
  const trace = 0.001; // so that bare ground has a share too
  return (weight * (over + trace)) / (weight * (over + trace) + (1 - weight) * (beneath + trace));
}

/**
 * Lays a zone's stain over a reading's, by how much each has on the ground. Call it before the grounds are laid.
 * @type {(reading: Reading, zone: Reading, weight: number) => void}
 */
export function layStain({ stain, ground }, zone, weight) {
  const waterShare = shareOf(water(ground), water(zone.ground), weight);
  const snowShare = shareOf(ground.snow, zone.ground.snow, weight);
  for (let i = 0; i < stain.length; i++) stain[i] = lerp(stain[i], zone.stain[i], i < snowStain ? waterShare : snowShare);
}

const trail = newGround();

/**
 * Gives the ground a storm's tints, as far as it is the storm's trail. Call it after the trail is left.
 * @type {(track: StormTrack, reading: Reading, t: number, x: number, z: number, context: PlaceContext) => void}
 */
export function leaveStain(track, { stain, ground }, t, x, z, context) {
  const { look } = context.place;
  const { numbers } = track.weather;
  trail.wetness = trail.puddles = trail.snow = 0;
  leaveTrail(track, trail, t, x, z, context);
  const waterShare = water(trail) / Math.max(water(trail), water(ground), water(look), faintest);
  const snowShare = trail.snow / Math.max(trail.snow, ground.snow, look.snowCover, faintest);
  for (let i = 0; i < 3; i++) {
    stain[waterStain + i] = lerp(stain[waterStain + i], numbers[slot.rainTint + i] - 1, waterShare);
    stain[snowStain + i] = lerp(stain[snowStain + i], numbers[slot.snowTint + i] - 1, snowShare);
  }
}

/**
 * Gives a look the tints of what lies on the ground.
 * @type {(stain: Float64Array, look: DrivenLook) => void}
 */
export function tint(stain, look) {
  for (let i = 0; i < 3; i++) {
    look.wetnessTint[i] = Math.max(0, 1 + stain[waterStain + i]);
    look.snowCoverTint[i] = Math.max(0, 1 + stain[snowStain + i]);
  }
}
