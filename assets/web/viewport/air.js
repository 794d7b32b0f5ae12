// What falls, floats and flashes, worked out apart from any way of drawing it. The player and the three.js adapter share it.

import { boltShape, budgets } from "../squall.js";
import { boltHeight } from "../weather/bolt.js";
import { degree } from "../weather/maths.js";
import { intensityAt, repeatSeconds } from "../weather/volume.js";
import { add, distanceToBox, fraction, length, normalised, sub } from "./vector.js";

/** @import { DrivenLook, Quality, Sampler, Sky, Vec2, Vec3, Volume } from "../squall.js" */

/**
 * @typedef {object} Air
 * @property {Sampler} weather
 * @property {number} time
 * @property {number} speed Seconds of time in a real one. It is 0 while the weather stands still or jumps.
 * @property {Quality} quality
 * @property {boolean} reducedMotion
 * @property {boolean} flashes
 * @property {DrivenLook} look
 * @property {Sky} sky
 * @property {Vec3} eye
 * @property {number} presence The opacity of volumes and emitters. It is below 1 while a room changes over.
 */

/** @typedef {{index: number, drops: number}} VolumeShare */

export const fieldKinds = /** @type {const} */ (["SPLASH", "DUST", "RAIN", "SNOW"]);
export const volumeDefines = { rain: "SPLASH", snow: "SNOW" };
/** As in veil.vert: six for each of 32 sides of 4 rings. */
export const veilVertices = 6 * 32 * 4;
/** @type {[number, number]} */
export const flakesSize = [8 * 64, 4 * 64];
/** @type {[number, number]} */
export const noiseSize = [512, 512];

/** @param {Air} air */
export const motionOf = (air) => (air.reducedMotion ? 0 : repeatSeconds * fraction(air.time / repeatSeconds));

/** @type {(air: Air, volume: Volume) => number} */
export const volumeClock = (air, volume) => (air.reducedMotion ? volume.epochSeconds : air.time);

/**
 * The wind with its gusts, or without them under reduced motion.
 * @type {(air: Air) => Vec2}
 */
export function carryingWind({ weather, time, look, reducedMotion }) {
  return reducedMotion ? [-look.windSpeed * Math.sin(look.windFrom * degree), look.windSpeed * Math.cos(look.windFrom * degree)] : weather.wind(time);
}

/**
 * Shares out a frame's budget of drops. The volumes come nearest first.
 * @param {Air} air
 */
export function planDrops(air) {
  const { look, eye, weather: { place } } = air, budget = budgets[air.quality];
  const rain = look.rain ** 0.7, snow = look.snow ** 0.7, dust = 0.5 * look.dust, wanted = rain + snow + dust;
  const forVolumes = Math.trunc(budget.frame * (1 - Math.min(wanted, 0.5)));
  /** @type {VolumeShare[]} */
  const volumes = [];
  let used = 0;
  for (const [index, volume] of [...place.volumes.entries()].sort((a, b) => distanceToBox(eye, a[1]) - distanceToBox(eye, b[1]))) {
    const drops = Math.min(forVolumes - used, Math.ceil(intensityAt(volume, volumeClock(air, volume)) * budget.volume));
    if (drops > 0) volumes.push({ index, drops });
    used += drops;
  }
  const each = Math.max(0, budget.frame - used - fieldKinds.length) / Math.max(wanted, 1 - used / budget.frame, 1e-9);
  const splashing = 0.13;
  return { RAIN: each * rain * (1 - splashing), SPLASH: each * rain * splashing, SNOW: each * snow, DUST: each * dust, volumes };
}

/**
 * How thickly dust, or heavy snow in a wind, billows past.
 * @param {DrivenLook} look
 */
export const driftOf = (look) => 0.7 * Math.max(look.dust, 0.6 * (look.snow - 0.5) * Math.min(1, look.windSpeed / 5));

/**
 * The Fall block of fall.glsl.
 * @param {Air} air
 */
export function fallBlock(air) {
  const { weather, time } = air, steps = 32, stepsPerSecond = 3, carried = new Float32Array(4 * steps);
  /** @type {Vec2} */
  const leg = [0, 0];
  for (let i = 1; i < steps && !air.reducedMotion; i++) {
    weather.windTravel(time - i / stepsPerSecond, time - (i - 1) / stepsPerSecond, leg);
    carried[4 * i] = carried[4 * i - 4] + leg[0];
    carried[4 * i + 1] = carried[4 * i - 3] + leg[1];
  }
  const reach = (budgets[air.quality].frame / budgets.balanced.frame) ** 0.17;
  return { wind: carryingWind(air), seed: (weather.place.seed % 2 ** 16) * 256, reach, carried };
}

/**
 * The uniforms of volume.vert.
 * @param {Volume} volume
 */
export function volumeUniforms({ kind, position, bounds, wind }) {
  const plainBox = 6 * 4 * 6, fallSeconds = kind === "snow" ? 12 : 4;
  return {
    velocity: [wind[0], (-2 * bounds[1]) / fallSeconds, wind[1]], span: [position[1] - bounds[1], position[1] + bounds[1]],
    scale: ((bounds[0] * bounds[1] * bounds[2]) / plainBox) ** 0.2,
  };
}

/**
 * Copies each of so many drops to the three corners of its triangle.
 * @type {(drops: Float32Array, count: number, opacity: number, corners: Float32Array) => void}
 */
export function spreadToCorners(drops, count, opacity, corners) {
  for (let i = 0; i < 12 * count; i++) corners[i] = drops[4 * Math.floor(i / 12) + (i % 4)] * (i % 4 === 3 ? opacity : 1);
}

/**
 * The strike that shows, if any, with the flash that it gives the picture.
 * @param {Air} air
 */
export function lightningOf(air) {
  const showing = air.flashes && !air.reducedMotion ? air.weather.flash(air.time, air.speed) : undefined;
  if (!showing?.brightness) return undefined;
  const toCloud = sub(add(showing.strike.position, [0, 0.6 * boltHeight, 0]), air.eye), halfBright = 1400;
  // Still weather may be scrubbed at any rate, so its bolt shows without the flash.
  const flash = air.speed === 0 ? 0 : (showing.brightness * (0.9 - 0.5 * air.sky.night)) / (1 + (length(toCloud) / halfBright) ** 2);
  return { ...showing, flash, direction: normalised(toCloud) };
}

/**
 * The inputs of bolt.vert: seven numbers for each segment.
 * @param {number} seed
 */
export const boltRecords = (seed) => new Float32Array(boltShape(seed).flatMap(({ from, to, brightness }) => [...from, brightness, ...to]));
