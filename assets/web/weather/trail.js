import { slot } from "./conditions.js";
import { clamp, lerp, rest } from "./maths.js";
import { squaredDistanceToEdge } from "./plane.js";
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
    for (let i = 0; i < this.count; i++) {
      weights[i] = fallWeight(track.progress(ages[i], x, z), track.onset);
      sums[i] = i > 0 ? sums[i - 1] + ((weights[i - 1] + weights[i]) / 2) * (ages[i] - ages[i - 1]) : 0;
      this.highest = Math.max(this.highest, weights[i]);
    }
  }

  /**
   * The integral of the weight from the start of the latest coming, so it is negative before that.
   * @param {number} age
   */
  sum(age) {
    const { ages, weights, sums } = this;
    const last = this.count - 1;
    let whole = 0;
    if (age < 0 && this.earlier > 0) {
      const comings = Math.max(-this.earlier, Math.floor(age / this.period));
      whole = comings * sums[last];
      age -= comings * this.period;
    }
    if (age <= ages[0]) return whole;
    if (age >= ages[last]) return whole + sums[last];
    let next = 1;
    for (let high = last; next < high; ) {
      const middle = (next + high) >> 1;
      if (ages[middle] <= age) next = middle + 1;
      else high = middle;
    }
    const into = age - ages[next - 1];
    return whole + sums[next - 1] + lerp(weights[next - 1], weights[next], into / (2 * (ages[next] - ages[next - 1]))) * into;
  }

  /** @type {(age: number, span: number) => number} */
  average(age, span) {
    return (this.sum(age) - this.sum(age - span)) / span;
  }

  /**
   * What is left on the ground of a storm with the given level. Its peaks are the knots, and the
   * ages at which they leave the averaging window.
   * @type {(level: number, lag: Lag) => number}
   */
  trail(level, { rise, fall }) {
    let most = level * this.average(this.age, rise);
    for (let i = this.count - 1; i >= 0; i--) {
      for (let leaving = 1; leaving >= 0; leaving--) {
        let since = this.age - (this.ages[i] + leaving * rise);
        if (this.period > 0 && (since < 0 || since > this.period)) since = rest(since, this.period);
        const dried = since / fall;
        if (since >= 0 && level * this.highest - dried > most) most = Math.max(most, level * this.average(this.age - since, rise) - dried);
      }
    }
    return Math.min(1, most);
  }

  /**
   * The ground where the storm has passed over ground that would otherwise be at beneath.
   * @type {(beneath: number, level: number, lag: Lag) => number}
   */
  over(beneath, level, lag) {
    if (beneath > level) {
      // Drier weather lets the ground dry while it stays, and the ground rises again behind it.
      const kept = Math.min(this.average(this.age, lag.fall), this.average(this.age, lag.rise));
      beneath = Math.min(beneath, lerp(1, level, kept));
    }
    return level === 0 ? beneath : Math.max(beneath, this.trail(level, lag));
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
    ground.snow = numbers[slot.snowCover];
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
  const snow = passage.over(ground.snow, numbers[slot.snowCover], lags[2]);
  if (snow > ground.snow || !place.ground.snowpack) ground.snow = snow;
}
