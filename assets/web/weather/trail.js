import { slot } from "./conditions.js";
import { clamp, lerp } from "./maths.js";
import { squaredDistanceToEdge } from "./plane.js";
import { depthOfCover } from "./snowpack.js";
import { fallWeight } from "./staging.js";

/** @import { Ground } from "../squall.js" */
/** @import { PlaceContext } from "./context.js" */
/** @import { Lag } from "./peaks.js" */
/** @import { StormTrack } from "./storm.js" */

// How many straight lines stand for a feather and for a fade.
const featherSteps = 8;
const fadeSteps = 16;
const halfChords = new Float64Array(featherSteps + 1);

/** How much of a storm has fallen on one point: its weight at some ages, the knots, joined by straight lines. */
export class Passage {
  count = 0;
  /** @type {number[]} */
  ages = [];
  /** @type {number[]} */
  weights = [];
  /**
   * The integral of the weight up to each knot.
   * @type {number[]}
   */
  sums = [];
  highest = 0;
  period = 0;
  // Those of the instant that is asked about.
  age = 0;
  earlier = 0;
  /** The knot that the last search ended on. The next is seldom far from it. */
  cursor = 0;

  /**
   * Finds the ages, in order, at which the storm's progress at a point passes each step from least
   * up to 1 and down again. They move smoothly with the point, which keeps the trail continuous.
   * @type {(track: StormTrack, x: number, z: number, least: number) => void}
   */
  findKnots(track, x, z, least) {
    const width = track.feather * (1 - least);
    const reach = track.storm.radius + width;
    this.count = 0;
    for (const { from, to, direction, start, length } of track.stretches) {
      if (squaredDistanceToEdge(x, z, from, to) >= reach * reach) continue;
      if (track.speed === 0) {
        this.#append(0);
        this.#append(track.storm.duration);
        break;
      }
      // The centre is within a ring's radius of the point for half a chord either side of its nearest.
      const nearest = (x - from[0]) * direction[0] + (z - from[1]) * direction[1];
      const aside = (x - from[0]) * direction[1] - (z - from[1]) * direction[0];
      for (let ring = 0; ring <= featherSteps; ring++) {
        const radius = reach - (width * ring) / featherSteps;
        halfChords[ring] = Math.sqrt(Math.max(0, radius * radius - aside * aside));
        this.#append((start + clamp(nearest - halfChords[ring], 0, length)) / track.speed);
      }
      for (let ring = featherSteps; ring >= 0; ring--) this.#append((start + clamp(nearest + halfChords[ring], 0, length)) / track.speed);
    }
    if (this.count === 0) return;
    const { fade, storm } = track;
    if (this.ages[0] >= fade && this.ages[this.count - 1] <= storm.duration - fade) return;
    for (let step = 1; step <= fadeSteps; step++) {
      this.#insert((fade * step) / fadeSteps);
      this.#insert(storm.duration - (fade * step) / fadeSteps);
    }
  }

  /** @param {number} age */
  #append(age) {
    if (this.count === 0 || age > this.ages[this.count - 1]) this.ages[this.count++] = age;
  }

  /**
   * Adds a step of a fade, if it lies among the knots.
   * @param {number} age
   */
  #insert(age) {
    const { ages } = this;
    if (!(age > ages[0] && age < ages[this.count - 1])) return;
    let i = this.count++;
    for (; ages[i - 1] > age; i--) ages[i] = ages[i - 1];
    ages[i] = age;
  }

  /** @type {(track: StormTrack, x: number, z: number) => void} */
  weigh(track, x, z) {
    const { ages, weights, sums } = this;
    this.highest = 0;
    this.cursor = 0;
    for (let i = 0; i < this.count; i++) {
      weights[i] = fallWeight(track.progress(ages[i], x, z), track.onset);
      sums[i] = i > 0 ? sums[i - 1] + ((weights[i - 1] + weights[i]) / 2) * (ages[i] - ages[i - 1]) : 0;
      this.highest = Math.max(this.highest, weights[i]);
    }
  }

  /**
   * The integral of the weight from the start of a coming that had some earlier ones. It is negative before that start.
   * @type {(age: number, earlier: number) => number}
   */
  sum(age, earlier) {
    const { ages, weights, sums, period } = this;
    const last = this.count - 1;
    let whole = 0;
    if (period > 0 && (age < 0 || age > period)) {
      const comings = Math.max(-earlier, Math.floor(age / period));
      whole = comings * sums[last];
      age -= comings * period;
    }
    if (age <= ages[0]) return whole;
    if (age >= ages[last]) return whole + sums[last];
    let i = this.cursor;
    while (ages[i] > age) i--;
    while (ages[i + 1] <= age) i++;
    this.cursor = i;
    const into = age - ages[i];
    return whole + sums[i] + lerp(weights[i], weights[i + 1], into / (2 * (ages[i + 1] - ages[i]))) * into;
  }

  /**
   * The mean weight over the last span seconds.
   * @param {number} span
   */
  average(span) {
    return (this.sum(this.age, this.earlier) - this.sum(this.age - span, this.earlier)) / span;
  }

  /**
   * The higher of ground and what is left of the storm's peaks. Each peak is the average over a window
   * with a knot at one end. The other end is reach seconds later, or earlier if that is negative.
   * @type {(ground: number, level: number, reach: number, fall: number) => number}
   */
  raise(ground, level, reach, fall) {
    const ceiling = level * this.highest;
    const ageLessWindow = this.age - Math.max(0, reach);
    for (let i = this.count - 1; i >= 0 && ground < ceiling; i--) {
      let since = ageLessWindow - this.ages[i];
      let { earlier } = this;
      if (since < 0) {
        // The window has not closed in this coming, so take the latest in which it has.
        if (earlier === 0) continue;
        const back = Math.ceil(-since / this.period);
        since += back * this.period;
        earlier -= back;
      }
      const dried = since / fall;
      if (earlier < 0 || ceiling - dried <= ground) continue;
      const average = (this.sum(this.ages[i] + reach, earlier) - this.sums[i]) / reach;
      ground = Math.max(ground, level * average - dried);
    }
    return ground;
  }

  /**
   * The ground where the storm has passed over ground that would otherwise be at beneath.
   * @type {(beneath: number, level: number, lag: Lag) => number}
   */
  over(beneath, level, lag) {
    if (beneath > level) {
      // Drier weather lets the ground dry while it stays, and the ground rises again behind it.
      const kept = Math.min(this.average(lag.fall), this.average(lag.rise));
      beneath = Math.min(beneath, lerp(1, level, kept));
    }
    if (level === 0) return beneath;
    let ground = Math.max(beneath, level * this.average(lag.rise));
    ground = this.raise(ground, level, -lag.rise, lag.fall);
    ground = this.raise(ground, level, lag.rise, lag.fall);
    return Math.min(1, ground);
  }
}

const passage = new Passage();

/**
 * Whether the storm has been at full strength over a point for as long as the ground takes to rise, and is
 * at least as wet as the ground beneath. Its levels are then the ground's, with no need of knots.
 * @type {(track: StormTrack, ground: Ground, age: number, x: number, z: number, lags: Lag[]) => boolean}
 */
function soaks(track, ground, age, x, z, lags) {
  const { numbers } = track.weather;
  if (ground.wetness > numbers[slot.wetness] || ground.puddles > numbers[slot.puddles] || ground.snow > numbers[slot.snowCover]) return false;
  let rise = 0;
  for (let channel = 0; channel < lags.length; channel++) {
    if (track.weather.level(channel) > 0) rise = Math.max(rise, lags[channel].rise);
  }
  return track.progress(age, x, z) === 1 && track.progress(age - rise, x, z) === 1 && track.stretchAt(age - rise) === track.stretchAt(age);
}

/**
 * Changes the ground at a point by what a storm has left there at t.
 * @type {(track: StormTrack, ground: Ground, t: number, x: number, z: number, context: PlaceContext) => void}
 */
export function leaveTrail(track, ground, t, x, z, { lags, place }) {
  const age = track.age(t);
  const earlier = track.earlier(t);
  const memory = Math.max(lags[0].rise + lags[0].fall, lags[1].rise + lags[1].fall, lags[2].rise + lags[2].fall);
  if ((age <= 0 && earlier === 0) || age > track.storm.duration + memory) return;
  const { numbers } = track.weather;
  if (soaks(track, ground, age, x, z, lags)) {
    ground.wetness = numbers[slot.wetness];
    ground.puddles = numbers[slot.puddles];
    coverWithSnow(ground, numbers[slot.snowCover], place.ground.snowpack);
    return;
  }
  passage.findKnots(track, x, z, track.onset === 1 ? 0.5 : 0); // if staged, nothing falls in the outer half of the feather
  if (passage.count === 0 || (age <= passage.ages[0] && earlier === 0)) return;
  passage.weigh(track, x, z);
  passage.period = track.storm.repeatSeconds;
  passage.age = age;
  passage.earlier = earlier;
  ground.wetness = passage.over(ground.wetness, numbers[slot.wetness], lags[0]);
  ground.puddles = passage.over(ground.puddles, numbers[slot.puddles], lags[1]);
  coverWithSnow(ground, passage.over(ground.snow, numbers[slot.snowCover], lags[2]), place.ground.snowpack);
}

/**
 * Sets the snow that a storm leaves. It takes none from a snowpack, which is as deep as the cover needs.
 * @type {(ground: Ground, cover: number, snowpack: boolean) => void}
 */
function coverWithSnow(ground, cover, snowpack) {
  if (snowpack && cover <= ground.snow) return;
  ground.snow = cover;
  if (snowpack) ground.snowDepth = depthOfCover(cover);
}
