import { clamp, lerp, rest } from "./maths.js";
import { rainChannel, snowfallChannel } from "./source.js";

/** @import { Layer } from "./local.js" */
/** @import { Site } from "./site.js" */
/** @import { Source } from "./source.js" */

// How snow gathers and melts, in metres for each day of a real year. A shorter year runs faster in proportion.
const snowfallRate = 0.3; // at a level of 1
const warmthMelt = 0.02; // for each °C above freezing
const rainMelt = 0.3; // at a level of 1, so that sleet adds nothing
const deepestSnow = 5;
/** The depth that hides the ground. */
const coveringSnow = 0.02;

const meanYearDays = 365.2425;
const meanYearSeconds = 31556952;
/** The longest step of the sum, in seconds at a pace of 1. */
const snowStep = 600;
const maxSnowSteps = 65536;
/** The °C between the heights that are summed. It is narrower than the range of sleet. */
const snowBand = 1.5;
const maxSnowBands = 60;
/** How many years, of any band, are kept. */
const maxSnowYears = 128;

/**
 * How much of the ground a depth of snow hides.
 * @type {(depth: number) => number}
 */
export function snowCover(depth) {
  const bare = Math.max(0, 1 - depth / coveringSnow);
  return 1 - bare * bare;
}

/**
 * Cuts time into years that start at a midsummer, the origin, and years into steps.
 * @typedef {{origin: number, year: number, steps: number}} SnowClock
 */

/** @type {(layer: Layer) => SnowClock} */
function newSnowClock({ climate: { settings, calendar }, context }) {
  const w = context.place.weather;
  const midsummer = (settings.latitude < 0 ? 14 : 195) * 86400; // of 1970
  let origin = midsummer;
  let year = meanYearSeconds;
  let step = snowStep / settings.pace;
  if (w.source === "recording" && w.recording) {
    const speed = Math.abs(w.recording.speed) < 1e-3 ? 1 : w.recording.speed;
    origin = w.epochSeconds + (midsummer - w.epochSeconds - w.recording.offsetSeconds) / speed;
    year = meanYearSeconds / Math.abs(speed);
    step = snowStep / Math.abs(speed);
  } else if (calendar.seasonDays) {
    year = 4 * calendar.seasonDays * calendar.daySeconds;
    origin = settings.calendar.epochSeconds + (year * 3) / 8;
    step = Math.min(step, calendar.daySeconds / 24);
  }
  return { origin, year, steps: Math.min(maxSnowSteps, Math.ceil(year / step)) };
}

/** Sums snowfall less melt, a year at a time from midsummer. What it keeps changes no answer. */
export class Snowpack {
  /** @type {SnowClock | undefined} */
  #clock;
  /** @type {Map<number, Float32Array>} */
  #years = new Map();

  /** @param {Layer} layer */
  constructor(layer) {
    this.layer = layer;
  }

  get clock() {
    return (this.#clock ??= newSnowClock(this.layer.thermometer));
  }

  /**
   * The metres of snow at a site. The fronts bring the origin's snow to it later.
   * @type {(t: number, site: Readonly<Site>) => number}
   */
  depth(t, { delay, warming }) {
    const { clock, layer } = this;
    const elapsed = (layer === layer.thermometer ? t - delay : t) - clock.origin; // a held preset does not travel
    const year = Math.floor(elapsed / clock.year);
    const position = (rest(elapsed, clock.year) / clock.year) * clock.steps;
    const height = clamp(warming / snowBand, -maxSnowBands, maxSnowBands);
    const band = Math.floor(height);
    const depth = this.#inBand(year, band, position);
    return band === height ? depth : lerp(depth, this.#inBand(year, band + 1, position), height - band);
  }

  /** @type {(year: number, band: number, position: number) => number} */
  #inBand(year, band, position) {
    const depths = this.#depths(year, band);
    const step = Math.min(Math.floor(position), this.clock.steps - 1);
    return lerp(depths[step], depths[step + 1], position - step);
  }

  /**
   * The depth at each step of a year, and at its end.
   * @type {(year: number, band: number) => Float32Array}
   */
  #depths(year, band) {
    const key = year * (2 * maxSnowBands + 1) + band;
    let depths = this.#years.get(key);
    if (depths) return depths;
    if (this.#years.size >= maxSnowYears) this.#years.clear();
    depths = new Float32Array(this.clock.steps + 1);
    this.#sum(year, band, 0, this.#left(year - 1, band, depths), depths);
    this.#years.set(key, depths);
    return depths;
  }

  /**
   * How much of a year's own snow is left at its end. It overwrites scratch.
   * @type {(year: number, band: number, scratch: Float32Array) => number}
   */
  #left(year, band, scratch) {
    // Where the last weeks would melt even the deepest snow, the rest of the year makes no difference.
    const { own, total } = this.#sum(year, band, Math.floor((this.clock.steps * 7) / 8), deepestSnow, scratch);
    return own === total ? own : this.#sum(year, band, 0, 0, scratch).own;
  }

  /**
   * Fills a year's depths from its first step on, and returns what is left of its own snow, and of that with the old.
   * The old snow counts for less and less, so that nothing older than the year before matters.
   * @type {(year: number, band: number, first: number, old: number, depths: Float32Array) => {own: number, total: number}}
   */
  #sum(year, band, first, old, depths) {
    const { clock, layer } = this;
    const site = { delay: 0, warming: band * snowBand };
    const source = layer.sourceAt(site);
    const start = clock.origin + year * clock.year;
    const step = clock.year / clock.steps;
    const days = meanYearDays / clock.steps;
    let own = 0;
    let total = old;
    depths[first] = old;
    for (let i = first + 1; i <= clock.steps; i++) {
      const from = start + (i - 1) * step;
      let change = snowfallRate * leastSnowfall(source, from, step);
      if (change > 0 || total > 0) {
        const middle = from + step / 2;
        const warmth = Math.max(0, layer.temperatureAt(middle, site) || 0);
        change -= warmthMelt * warmth + rainMelt * source.level(rainChannel, middle);
      }
      own = clamp(own + change * days, 0, deepestSnow);
      total = clamp(total + change * days, 0, deepestSnow);
      depths[i] = lerp(total, own, i / clock.steps);
    }
    return { own, total };
  }
}

/**
 * The lowest of five levels across a step, so that snow gathers only where it falls throughout.
 * @type {(source: Source, from: number, step: number) => number}
 */
function leastSnowfall(source, from, step) {
  let least = 1;
  for (let quarter = 0; quarter <= 4 && least > 0; quarter++) least = Math.min(least, source.level(snowfallChannel, from + (quarter * step) / 4));
  return least;
}
