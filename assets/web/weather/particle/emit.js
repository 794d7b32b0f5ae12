// Time is cut into rounds as long as an emitter's longest lifetime. Each of a fixed row of slots
// has one chance of a birth in each round, which it takes if the rate then reaches that far along the row.

import { clamp, degree, fixedOne, hash, hashAt, lerp } from "../maths.js";
import { goldenStep } from "../pool.js";
import { appearanceSize, lifeSteps } from "./curve.js";
import { bearings, circle, coasting, falling, high, low, wave } from "./maths.js";

/** @import { Emitter, Sampler, Vec2 } from "../../squall.js" */
/** @import { Emission } from "./system.js" */

export const stride = 16;

// The weather at fixed steps of this round and the one before, so that a particle reads the same of its birth in every frame.
const windSteps = 32;
const shareSteps = 8;
const carried = new Float64Array(2 * (2 * windSteps + 1));
const shares = new Float64Array(2 * shareSteps + 1);
/** @type {Vec2} */
const leg = [0, 0];
/** The particle being placed: its age, the share of its life that it has lived, and how far the wind has blown since its birth. */
const born = new Float64Array(4);

/** @type {(follow: NonNullable<Emitter["follow"]>, weather: Sampler, t: number) => number} */
export const shareAt = ({ condition, between, share }, weather, t) =>
  lerp(share[0], share[1], clamp((weather.condition(condition, t) - between[0]) / (between[1] - between[0]), 0, 1));

/** @type {(e: Emitter, weather: Sampler, t: number, round: number, clock: number) => void} */
function fillRecentWeather(e, weather, t, round, clock) {
  if (e.wind) {
    const first = Math.floor((clock / fixedOne) * windSteps);
    for (let step = first + windSteps + 1, to = t, x = 0, z = 0; step >= first; step--) {
      const from = (round - 1 + step / windSteps) * e.lifetime[1];
      weather.windTravel(from, to, leg);
      carried[2 * step] = x += leg[0];
      carried[2 * step + 1] = z += leg[1];
      to = from;
    }
  }
  const first = Math.floor((clock / fixedOne) * shareSteps);
  for (let step = first; e.follow && step <= first + shareSteps + 1; step++) {
    shares[step] = shareAt(e.follow, weather, (round - 1 + step / shareSteps) * e.lifetime[1]);
  }
}

/**
 * Adds an emitter's living particles after the first `count` in out, and returns the new count.
 * @type {(s: Emission, out: Float32Array, count: number, weather: Sampler, t: number, thinning: number, wind: Vec2) => number}
 */
export function emit(s, out, count, weather, t, thinning, wind) {
  const e = s.emitter;
  const round = Math.floor(t / e.lifetime[1]);
  const clock = Math.floor(Math.min((t / e.lifetime[1] - round) * fixedOne, fixedOne - 1));
  fillRecentWeather(e, weather, t, round, clock);
  const lastSeed = hashAt(e.seed, round - 1) | 0;
  const seed = hashAt(e.seed, round) | 0;
  const phase = hash(e.seed, 0) | 0;
  const slots = s.slots * thinning;

  for (let slot = 0; slot < slots; slot++) {
    const age = ((clock | 0) - phase - Math.imul(slot, goldenStep)) >>> 0;
    const birth = (fixedOne + clock - age) / fixedOne; // in rounds, from the start of the last
    const id = hash(birth < 1 ? lastSeed : seed, slot) | 0;
    const life = s.shortest + Math.floor((fixedOne - s.shortest) * high(id));
    const step = (birth * shareSteps) | 0;
    const reach = e.follow ? slots * lerp(shares[step], shares[step + 1], birth * shareSteps - step) : slots;
    if (age >= life || slot + low(id) >= reach) continue;
    const gust = (birth * windSteps) | 0;
    born[0] = (age * e.lifetime[1]) / fixedOne;
    born[1] = age / life;
    born[2] = lerp(carried[2 * gust], carried[2 * gust + 2], birth * windSteps - gust);
    born[3] = lerp(carried[2 * gust + 1], carried[2 * gust + 3], birth * windSteps - gust);
    move(s, id, wind, out, stride * count);
    write(s, id, out, stride * count++);
  }
  return count;
}

/**
 * Writes a particle's position and velocity.
 * @type {(s: Emission, id: number, wind: Vec2, out: Float32Array, at: number) => void}
 */
function move(s, id, wind, out, at) {
  const e = s.emitter;
  const age = born[0];
  const aim = hash(id, 1) | 0;
  const rolls = hash(id, 2) | 0;
  const third = hash(id, 3) | 0;
  const start = hash(id, 7) | 0;
  const bearing = 2 * (aim & (bearings - 1));
  const cos = 1 - high(aim) * (1 - s.cosSpread);
  const sin = Math.sqrt(1 - cos * cos);
  const speed = lerp(e.speed[0], e.speed[1], high(hash(id, 4)));
  const coast = coasting(e.drag * age);
  // The particle's speed closes on the wind's over windLag, so it has lost a share of the way.
  const lost = e.windLag > 0 ? coasting(age / e.windLag) : 0;
  const moving = e.windLag > 0 ? (age / e.windLag) * lost : 1;

  for (let axis = 0; axis < 3; axis++) {
    const outward = s.across[axis] * circle[bearing] + s.over[axis] * circle[bearing + 1];
    const heading = s.axis[axis] * cos + outward * sin;
    let position = e.position[axis];
    if (e.shape === "box") position += (2 * (axis === 0 ? high(rolls) : axis === 1 ? low(rolls) : high(third)) - 1) * e.bounds[axis];
    else if (e.shape === "sphere") position += heading * e.radius * Math.max(high(rolls), low(rolls), high(third));
    else if (e.shape === "cone") position += outward * e.radius * Math.sqrt(high(aim));
    position += heading * speed * age * coast;
    let velocity = heading * speed * (1 - e.drag * age * coast);
    if (axis === 1) {
      position -= e.gravity * age * age * falling(e.drag * age);
      velocity -= e.gravity * age * coast;
    } else {
      position += born[2 + axis / 2] * e.wind * (1 - lost);
      position += e.sway * born[1] * wave(axis ? 0.77 * age * e.swayRate + low(start) : age * e.swayRate + high(start));
      velocity += wind[axis / 2] * e.wind * moving;
    }
    out[at + axis] = position;
    out[at + 4 + axis] = velocity;
  }
}

/**
 * Writes the rest of a particle.
 * @type {(s: Emission, id: number, out: Float32Array, at: number) => void}
 */
function write({ emitter: e, appearances, index }, id, out, at) {
  const turn = hash(id, 5) | 0;
  const tint = hash(id, 6) | 0;
  const step = (born[1] * lifeSteps) | 0;
  const weight = born[1] * lifeSteps - step;
  const row = appearanceSize * step;
  out[at + 3] = lerp(e.size[0], e.size[1], low(hash(id, 4))) * lerp(appearances[row], appearances[row + appearanceSize], weight);
  out[at + 7] = (lerp(e.angle[0], e.angle[1], high(turn)) + lerp(e.spin[0], e.spin[1], low(turn)) * born[0]) * degree;
  for (let i = 1; i < appearanceSize; i++) {
    out[at + 7 + i] = lerp(appearances[row + i], appearances[row + appearanceSize + i], weight) * (i <= 3 ? lerp(1, e.colorVariation[i - 1], high(tint)) : 1);
  }
  out[at + 13] = index;
  out[at + 14] = tint & 0xffff;
}
