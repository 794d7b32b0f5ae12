import { fold } from "../fold.js";
import { clamp, countUpTo, lerp } from "../maths.js";

/** @import { Playback } from "../../squall.js" */

/**
 * @typedef {object} Observation
 * @property {number} time
 * @property {string} [state]
 * @property {string} [description]
 * @property {boolean} [thunder]
 * @property {number} [temperature]
 * @property {number} [windSpeed]
 * @property {number} [windFrom]
 * @property {number} [precipitation]
 * @property {number} [cloudCover]
 */

/**
 * An observation as playback uses it: a preset, and what the measurements change in it.
 * A negative `overcast` leaves the preset's.
 * @typedef {{state: string, overcast: number, strength: number, thunder: boolean}} Key
 */

/** The precipitation, in mm/h, at which each built-in state falls just as its preset says. */
const usualRate = new Map(Object.entries({ rain_light: 1, rain: 5, rain_heavy: 12, storm: 8, sleet: 1.5, snow_light: 0.25, snow: 1, snow_heavy: 3 }));

const day = 86400;
const year = 365.2425 * day;
/** The end of a lap, which is stretched or squeezed to take up a leap day. */
const leapSpan = 3 * day;

/** @type {(state: string) => Key} */
export const plainKey = (state) => ({ state, overcast: -1, strength: 1, thunder: false });

/** @type {(o: Observation, overrides: Map<string, string>) => Key | undefined} */
function keyOf(o, overrides) {
  const state = fold(o.state ?? "");
  const override = overrides.get(fold(o.description ?? "")) ?? overrides.get(state);
  if (override) return plainKey(override);
  if (!state) return undefined;
  const usual = usualRate.get(state);
  return {
    state,
    overcast: ["clear", "clouds", "overcast"].includes(state) ? (o.cloudCover ?? -1) : -1,
    strength: usual && o.precipitation ? clamp(Math.sqrt(o.precipitation / usual), 0.6, 1.4) : 1,
    thunder: !!o.thunder,
  };
}

/**
 * One quantity, at the times when it was observed.
 * @template T
 */
class Series {
  /** @type {number[]} */
  times = [];
  /** @type {T[]} */
  values = [];
  // The values on either side of the time last sought, and how far it is from one to the other.
  from = 0;
  to = 0;
  progress = 0;

  /**
   * @param {Observation[]} observations
   * @param {(o: Observation) => T | undefined} pick
   */
  constructor(observations, pick) {
    for (const o of observations) {
      const value = pick(o);
      if (value === undefined || value === null) continue;
      this.times.push(o.time);
      this.values.push(value);
    }
  }

  /**
   * Sets `from`, `to` and `progress` for a time, and returns whether the quantity was ever observed.
   * @type {(time: number, period: number) => boolean}
   */
  seek(time, period) {
    const { times } = this;
    const last = times.length - 1;
    const before = countUpTo(times, time) - 1;
    this.from = this.to = Math.max(before, 0);
    this.progress = 0;
    if (last < 0 || (before >= 0 && times[before] === time)) return last >= 0;
    if (before >= 0 && before < last) {
      this.to = before + 1;
      this.progress = (time - times[before]) / (times[before + 1] - times[before]);
    } else if (period) {
      this.from = last;
      this.to = 0;
      this.progress = (time - times[last] + (before < 0 ? period : 0)) / (times[0] + period - times[last]);
    }
    return true;
  }
}

/** A recording made ready to play. Each quantity eases between the observations that have it. */
export class Track {
  /**
   * @param {Observation[]} all
   * @param {Playback} playback
   */
  constructor(all, { overrides, loop }) {
    all.forEach((o, i) => {
      if (!(o.time > (i ? all[i - 1].time : -Infinity))) throw new Error(`observations[${i}].time is not after the one before it`);
    });
    const mapping = new Map(overrides.map((o) => [fold(o.when), o.preset]));
    this.sky = new Series(all, (o) => keyOf(o, mapping));
    this.temperature = new Series(all, (o) => o.temperature);
    this.windSpeed = new Series(all, (o) => o.windSpeed);
    this.windFrom = new Series(all, (o) => o.windFrom);
    this.start = all[0]?.time ?? 0;
    const span = (all.at(-1)?.time ?? 0) - this.start;
    this.period = loop && span ? span + span / (all.length - 1) : 0;
    const years = Math.round(this.period / year) * year;
    this.years = Math.abs(years - this.period) < day ? years : 0;
  }

  /**
   * Loops whole years. A lap gains or loses a whole day whenever the calendar has slipped by one.
   * @type {(elapsed: number) => number}
   */
  seasonalPhase(elapsed) {
    const { period, years } = this;
    const lapStart = (/** @type {number} */ lap) => lap * period + Math.trunc((lap * (years - period)) / day) * day;
    let lap = Math.floor(elapsed / years);
    if (elapsed < lapStart(lap)) lap--;
    else if (elapsed >= lapStart(lap + 1)) lap++;
    const phase = elapsed - lapStart(lap);
    const steady = period - leapSpan;
    const length = lapStart(lap + 1) - lapStart(lap);
    return phase > steady && length !== period ? steady + ((phase - steady) * leapSpan) / (length - steady) : phase;
  }

  /**
   * Seeks one of the track's series, after any looping.
   * @type {(series: Series<unknown>, time: number) => boolean}
   */
  seek(series, time) {
    if (!this.period) return series.seek(time, 0);
    const phase = this.years ? this.seasonalPhase(time - this.start) : (time - this.start) % this.period;
    return series.seek(this.start + (phase < 0 ? phase + this.period : phase), this.period);
  }

  /**
   * The value of a series at a time, or NaN if it was never measured.
   * @type {(series: Series<number>, time: number) => number}
   */
  measure(series, time) {
    if (!this.seek(series, time)) return NaN;
    const from = series.values[series.from];
    const to = series.values[series.to];
    if (series !== this.windFrom) return lerp(from, to, series.progress);
    return (from + (((to - from + 540) % 360) - 180) * series.progress + 360) % 360; // the short way round
  }
}
