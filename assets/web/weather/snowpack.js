import { clamp, lerp, rest } from "./maths.js";
import { carrier, faintest, rainChannel, snowfallChannel, snowTintChannel } from "./source.js";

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
 * The least depth that hides so much of the ground.
 * @type {(cover: number) => number}
 */
export const depthOfCover = (cover) => coveringSnow * (1 - Math.sqrt(1 - cover));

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

/**
 * A year's figures at each step, and at its end. The first is the depth. The others are the depth
 * times the stain's red, green and blue, and are left out where snow is always white.
 * @typedef {Float32Array[]} SnowSeries
 */

/** The snow that lies at one step. */
class SnowHeap {
  /** That of its top. */
  stain = [0, 0, 0];

  /** @param {number} depth */
  constructor(depth) {
    this.depth = depth;
  }

  /**
   * Changes the depth. New snow buries the old tint, and melting leaves the tint as it is.
   * @type {(metres: number, stain: number[]) => void}
   */
  add(metres, stain) {
    this.depth = clamp(this.depth + metres, 0, deepestSnow);
    if (metres <= 0) return;
    const buried = Math.min(1, metres / Math.min(this.depth, coveringSnow));
    for (let i = 0; i < 3; i++) this.stain[i] = lerp(this.stain[i], stain[i], buried);
  }
}

/**
 * Gives a step the figures that lie weight of the way from one heap's to another's.
 * @type {(series: SnowSeries, step: number, from: SnowHeap, to: SnowHeap, weight: number) => void}
 */
function setStep(series, step, from, to, weight) {
  series[0][step] = lerp(from.depth, to.depth, weight);
  for (let i = 0; i < series.length - 1; i++) series[1 + i][step] = lerp(from.depth * from.stain[i], to.depth * to.stain[i], weight);
}

/** Sums snowfall less melt, a year at a time from midsummer. What it keeps changes no answer. */
export class Snowpack {
  /** @type {SnowClock | undefined} */
  #clock;
  /** @type {Map<number, SnowSeries>} */
  #years = new Map();

  /** @param {Layer} layer */
  constructor(layer) {
    this.layer = layer;
  }

  get clock() {
    return (this.#clock ??= newSnowClock(this.layer.thermometer));
  }

  /**
   * The metres of snow at a site.
   * @type {(t: number, site: Readonly<Site>) => number}
   */
  depth(t, site) {
    return this.#figure(0, t, site);
  }

  /**
   * Sets three numbers of a stain to how far the tint of the snow at a site is from white.
   * @type {(t: number, site: Readonly<Site>, stain: Float64Array, first: number) => void}
   */
  stain(t, site, stain, first) {
    const depth = this.depth(t, site);
    const cover = snowCover(depth);
    const showing = cover / Math.max(cover, faintest, this.layer.context.place.look.snowCover);
    for (let i = 0; i < 3; i++) stain[first + i] = depth === 0 ? 0 : (this.#figure(1 + i, t, site) / depth) * showing;
  }

  /**
   * Reads one of a series' figures at a site. The fronts bring the origin's snow to it later.
   * @type {(index: number, t: number, site: Readonly<Site>) => number}
   */
  #figure(index, t, { delay, warming }) {
    const { clock, layer } = this;
    const elapsed = (layer === layer.thermometer ? t - delay : t) - clock.origin; // a held preset does not travel
    const year = Math.floor(elapsed / clock.year);
    const position = (rest(elapsed, clock.year) / clock.year) * clock.steps;
    const height = clamp(warming / snowBand, -maxSnowBands, maxSnowBands);
    const band = Math.floor(height);
    const figure = this.#between(this.#series(year, band)[index], position);
    if (band === height) return figure;
    return lerp(figure, this.#between(this.#series(year, band + 1)[index], position), height - band);
  }

  /** @type {(figures: Float32Array, position: number) => number} */
  #between(figures, position) {
    const step = Math.min(Math.floor(position), this.clock.steps - 1);
    return lerp(figures[step], figures[step + 1], position - step);
  }

  /**
   * Sums a year, unless it is kept.
   * @type {(year: number, band: number) => SnowSeries}
   */
  #series(year, band) {
    const key = year * (2 * maxSnowBands + 1) + band;
    let series = this.#years.get(key);
    if (series) return series;
    if (this.#years.size >= maxSnowYears) this.#years.clear();
    series = Array.from({ length: this.layer.context.stains ? 4 : 1 }, () => new Float32Array(this.clock.steps + 1));
    this.#sum(year, band, 0, this.#left(year - 1, band, series), series);
    this.#years.set(key, series);
    return series;
  }

  /**
   * What is left of a year's own snow at its end. It overwrites scratch.
   * @type {(year: number, band: number, scratch: SnowSeries) => SnowHeap}
   */
  #left(year, band, scratch) {
    // Where the last weeks would melt even the deepest snow, the rest of the year makes no difference.
    const total = new SnowHeap(deepestSnow);
    const own = this.#sum(year, band, Math.floor((this.clock.steps * 7) / 8), total, scratch);
    return own.depth === total.depth ? own : this.#sum(year, band, 0, new SnowHeap(0), scratch);
  }

  /**
   * Fills a year's series from its first step on, and returns what is left of its own snow. That is also added to total,
   * which starts as the old snow. The old counts for less and less, so that nothing older than the year before matters.
   * @type {(year: number, band: number, first: number, total: SnowHeap, series: SnowSeries) => SnowHeap}
   */
  #sum(year, band, first, total, series) {
    const { clock, layer } = this;
    const site = { delay: 0, warming: band * snowBand };
    const source = layer.sourceAt(site);
    const start = clock.origin + year * clock.year;
    const step = clock.year / clock.steps;
    const days = meanYearDays / clock.steps;
    const own = new SnowHeap(0);
    const stain = [0, 0, 0];
    setStep(series, first, total, own, 0);
    for (let i = first + 1; i <= clock.steps; i++) {
      const from = start + (i - 1) * step;
      const middle = from + step / 2;
      let change = snowfallRate * leastSnowfall(source, from, step);
      if (change > 0 || total.depth > 0) {
        const warmth = Math.max(0, layer.temperatureAt(middle, site) || 0);
        change -= warmthMelt * warmth + rainMelt * source.level(rainChannel, middle);
      }
      if (change > 0 && layer.context.stains) fallingStain(source, middle, stain);
      own.add(change * days, stain);
      total.add(change * days, stain);
      setStep(series, i, total, own, i / clock.steps);
    }
    return own;
  }
}

/**
 * Sets a stain to how far the tint of the snow that is settling is from white.
 * @type {(source: Source, t: number, stain: number[]) => void}
 */
function fallingStain(source, t, stain) {
  const settling = source.level(carrier(snowTintChannel), t);
  for (let i = 0; i < 3; i++) stain[i] = settling > 0 ? source.level(snowTintChannel + i, t) / settling : 0;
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
