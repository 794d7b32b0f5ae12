import { clamp, countUpTo, degree, ease, lerp, rest } from "./maths.js";
import { performances } from "./performance.js";
import { length } from "./plane.js";

/** @import { Clip, Place, Vec2 } from "../squall.js" */
/** @import { Performance } from "./performance.js" */

/** @type {(seconds: number, duration: number) => number} */
const easeOver = (seconds, duration) => ease(clamp(seconds / duration, 0, 1));

/**
 * Returns `to`, give or take whole periods, as near as it can be to `from`.
 * @type {(from: number, to: number, period: number) => number}
 */
const nearestTurn = (from, to, period) => to - period * Math.floor((to - from) / period + 0.5);

/**
 * Runs forwards to a later hour, and the short way to an earlier one.
 * @type {(from: number, to: number) => number}
 */
const onwardHour = (from, to) => (from - to > 12 ? to + 24 : to);

/** One quantity of a clip's keyframes. Its times are the clip's own. */
class Track {
  /** @type {number[]} */
  times = [];
  /** @type {number[]} */
  values = [];

  /**
   * @param {Clip} clip
   * @param {"hour" | "windSpeed" | "windFrom"} quantity
   * @param {(from: number, to: number) => number} onward A key's value as it is reached from the one before.
   */
  constructor(clip, quantity, onward) {
    const { times, values } = this;
    let previous = 0;
    for (const key of clip.keys) {
      const keyed = key[quantity];
      if (keyed === undefined) continue;
      values.push(values.length ? onward(previous, keyed) + (values[values.length - 1] - previous) : keyed);
      times.push(key.at);
      previous = keyed;
    }
    /** The seconds that it takes to leave what was in force. An early first key is eased in to, but never at the cost of the second. */
    this.easeIn = Math.max(Math.min(clip.easeSeconds, clip.length, times[1] ?? Infinity), times[0] ?? 0);
  }

  /**
   * Returns the quantity at a time of the clip, eased in from what was in force. With no keys, it is that.
   * @type {(inForce: number, age: number) => number}
   */
  at(inForce, age) {
    const { times, values } = this;
    if (!times.length) return inForce;
    const next = countUpTo(times, age);
    let keyed = values[Math.min(next, values.length - 1)];
    if (next > 0 && next < times.length) keyed = lerp(values[next - 1], keyed, easeOver(age - times[next - 1], times[next] - times[next - 1]));
    return lerp(inForce, keyed, easeOver(age, this.easeIn));
  }

  /**
   * Returns an angle, give or take whole periods, as near as it can be to the first key.
   * @type {(angle: number, period: number) => number}
   */
  nearFirst(angle, period) {
    return nearestTurn(this.values[0] ?? angle, angle, period);
  }
}

/** A performance whose clip has keyframes. */
class KeyedPlay {
  /** @type {Drift | undefined} */
  #drift;

  /**
   * @param {Performance} shown
   * @param {Place} place
   * @param {(t: number) => number} hourBeneath The hour that the place has with the earlier plays.
   * @param {(t: number) => Vec2} windBeneath Its wind likewise.
   */
  constructor({ clip, start, end, ease: seconds }, place, hourBeneath, windBeneath) {
    this.start = start;
    this.end = end;
    this.ease = seconds;
    this.letsGo = end + seconds;
    this.hour = new Track(clip, "hour", onwardHour);
    this.hourBefore = this.hour.nearFirst(hourBeneath(start), 24);
    this.hourAfter = nearestTurn(this.hour.at(this.hourBefore, end - start), hourBeneath(this.letsGo), 24);

    this.speed = new Track(clip, "windSpeed", (_, to) => to);
    this.bearing = new Track(clip, "windFrom", (from, to) => nearestTurn(from, to, 360));
    this.keysWind = place.weather.drive.includes("wind") && this.speed.times.length + this.bearing.times.length > 0;
    this.windBeneath = windBeneath;
    const [x, z] = windBeneath(start);
    const before = x || z ? rest(Math.atan2(-x, z) / degree, 360) : place.look.windFrom;
    // Rounding to a millionth keeps every runtime turning the same way to an opposite bearing.
    this.bearingBefore = this.bearing.nearFirst(Math.floor(before * 1e6 + 0.5) / 1e6, 360);
  }

  /**
   * Lays the play's wind over another, in place. The two are also cross-faded at each end, because
   * the wind beneath need not come from where it did at the place's origin as the play started.
   * @type {(wind: Vec2, t: number) => Vec2}
   */
  wind(wind, t) {
    const age = t - this.start;
    const speed = this.speed.at(length(wind[0], wind[1]), age);
    const from = this.bearing.at(this.bearingBefore, age) * degree;
    const weight = easeOver(age, Math.min(this.speed.easeIn, this.bearing.easeIn)) * (1 - easeOver(t - this.end, this.ease));
    wind[0] = lerp(wind[0], -speed * Math.sin(from), weight);
    wind[1] = lerp(wind[1], speed * Math.cos(from), weight);
    return wind;
  }

  get drift() {
    return (this.#drift ??= new Drift(this));
  }
}

/** The integral of what a play adds to the wind, which is joined with straight lines between even steps. */
class Drift {
  added = [[0], [0]];
  sums = [[0], [0]];

  /** @param {KeyedPlay} play */
  constructor(play) {
    const [fewestSteps, mostSteps] = [64, 1024];
    const span = play.letsGo - play.start;
    this.steps = clamp(Math.ceil(2 * span), fewestSteps, mostSteps);
    this.step = span / this.steps;
    for (let i = 1; i <= this.steps; i++) {
      const t = play.start + i * this.step;
      const beneath = play.windBeneath(t);
      const keyed = play.wind([...beneath], t);
      for (let axis = 0; axis < 2; axis++) {
        this.added[axis].push(keyed[axis] - beneath[axis]);
        this.sums[axis].push(this.#within(axis, i - 1, 1));
      }
    }
  }

  /**
   * Returns the integral up to a time of the clip.
   * @type {(axis: number, age: number) => number}
   */
  at(axis, age) {
    const position = clamp(age / this.step, 0, this.steps);
    const index = Math.min(Math.floor(position), this.steps - 1);
    return this.#within(axis, index, position - index);
  }

  /** @type {(axis: number, index: number, part: number) => number} */
  #within(axis, index, part) {
    const added = this.added[axis];
    return this.sums[axis][index] + lerp(added[index], added[index + 1], part / 2) * (part * this.step);
  }
}

/** A place's keyed plays, in order of their starts. Later ones lie over earlier ones. */
export class KeyedPlays {
  /** @type {KeyedPlay[]} */
  #plays = [];
  /** @type {number[]} For each play, the latest instant at which it, or an earlier one, has let go. */
  #reaches = [];

  /**
   * @param {Place} place
   * @param {(t: number) => number} unkeyedHour
   * @param {(t: number) => Vec2} unkeyedWind
   */
  constructor(place, unkeyedHour, unkeyedWind) {
    for (const shown of performances(place).filter(({ clip }) => clip.keys.length)) {
      const earlier = this.#plays.length;
      const play = new KeyedPlay(shown, place, (t) => this.hour(unkeyedHour(t), t), (t) => this.wind(unkeyedWind(t), t, earlier));
      this.#plays.push(play);
      this.#reaches.push(Math.max(this.#reaches.at(-1) ?? -Infinity, play.letsGo));
    }
  }

  /**
   * Returns the hour at t, given the place's own. It may lie outside 0 to 24.
   * @type {(hour: number, t: number) => number}
   */
  hour(hour, t) {
    const plays = this.#plays;
    for (let i = countUpTo(this.#reaches, t); i < plays.length && plays[i].start < t; i++) {
      const p = plays[i];
      if (p.hour.times.length && t < p.letsGo) hour = lerp(p.hour.at(p.hourBefore, t - p.start), p.hourAfter, easeOver(t - p.end, p.ease));
    }
    return hour;
  }

  /**
   * Turns the weather's mean wind into that at t, in place, by the first so many plays or by all.
   * @type {(wind: Vec2, t: number, count?: number) => Vec2}
   */
  wind(wind, t, count = this.#plays.length) {
    const plays = this.#plays;
    for (let i = countUpTo(this.#reaches, t); i < count && plays[i].start < t; i++) {
      if (plays[i].keysWind && t < plays[i].letsGo) plays[i].wind(wind, t);
    }
    return wind;
  }

  /**
   * Returns how much further the keyed wind carries something than the weather's does, from one instant to a later one.
   * @type {(axis: number, from: number, to: number) => number}
   */
  travel(axis, from, to) {
    const plays = this.#plays;
    let sum = 0;
    for (let i = countUpTo(this.#reaches, from); i < plays.length && plays[i].start < to; i++) {
      const p = plays[i];
      if (p.keysWind) sum += p.drift.at(axis, to - p.start) - p.drift.at(axis, from - p.start);
    }
    return sum;
  }
}
