import { hash, unit } from "./maths.js";
import { boltHeight } from "./tables.js";

/** @import { BoltSegment, Vec3 } from "../squall.js" */

const mainSteps = 192;
/** How many branches leave the main channel, and how many leave each of those. */
const forksAtDepth = [9, 2];
const roughness = 0.19;

/** @type {(seed: number, i: number) => number} */
const signed = (seed, i) => 2 * unit(hash(seed, i)) - 1;

/** @type {(seed: number) => BoltSegment[]} */
export function boltShape(seed) {
  /** @type {BoltSegment[]} */
  const segments = [];
  /** @type {Vec3} */
  const from = [signed(seed, 0) * 0.3 * boltHeight, boltHeight, signed(seed, 1) * 0.3 * boltHeight];
  channel(segments, seed, { from, to: [0, 0, 0], brightness: 1 }, mainSteps, 0);
  return segments;
}

/**
 * Appends a crooked path along whole, and then the branches that leave it.
 * @type {(segments: BoltSegment[], seed: number, whole: BoltSegment, steps: number, depth: number) => void}
 */
function channel(segments, seed, whole, steps, depth) {
  const first = segments.length;
  const forks = forksAtDepth[depth] ?? 0;
  crooked(segments, hash(seed, 2), whole, steps);
  for (let i = 0; depth > 0 && i < steps; i++) segments[first + i].brightness *= 1 - i / steps;
  for (let fork = 0; fork < forks; fork++) {
    const id = hash(seed, 3 + fork);
    const { to: from, brightness } = segments[first + Math.floor((fork * steps + (id % steps)) / forks)];
    const drop = Math.min(whole.from[1] - whole.to[1], from[1]) * (0.4 + 0.25 * signed(id, 0));
    const pieces = Math.floor((drop * mainSteps) / boltHeight);
    if (pieces < 3) continue;
    /** @type {Vec3} */
    const to = [from[0] + signed(id, 1) * drop, from[1] - drop, from[2] + signed(id, 2) * drop];
    channel(segments, hash(id, 3), { from, to, brightness: 0.5 * brightness }, pieces, depth + 1);
  }
}

/**
 * Appends a segment as so many pieces, by pushing its middle aside again and again.
 * @type {(segments: BoltSegment[], seed: number, segment: BoltSegment, pieces: number) => void}
 */
function crooked(segments, seed, { from, to, brightness }, pieces) {
  if (pieces === 1) {
    segments.push({ from, to, brightness });
    return;
  }
  const upper = pieces >> 1;
  const stray = roughness * (from[1] - to[1]) * (pieces <= 8 ? 1.6 : 1);
  const middle = /** @type {Vec3} */ (from.map((start, i) => start + (to[i] - start) * (upper / pieces)));
  middle[0] += stray * signed(seed, 0);
  middle[2] += stray * signed(seed, 1);
  crooked(segments, hash(seed, 2), { from, to: middle, brightness }, upper);
  crooked(segments, hash(seed, 3), { from: middle, to, brightness }, pieces - upper);
}
