import { Span } from "./calendar/span.js";
import { sleetBelow, snowBelow } from "./climate/mix.js";
import { slot } from "./conditions.js";
import { clamp, ease, lerp } from "./maths.js";
import { sharesTowards } from "./moment.js";
import { average } from "./peaks.js";

/** @import { Occasion } from "../squall.js" */
/** @import { Calendar } from "./calendar/calendar.js" */
/** @import { Field } from "./grid.js" */
/** @import { Moment, Source } from "./moment.js" */
/** @import { Stage } from "./stage.js" */

/** An occasion, ready to sample. */
class Pin {
  /** Whether the progress that was last asked for is rising. */
  rising = false;

  /**
   * @param {Occasion} occasion
   * @param {Calendar} calendar
   * @param {Moment} to
   */
  constructor(occasion, calendar, to) {
    this.span = new Span(calendar, occasion.from, occasion.to);
    this.ease = Math.min(occasion.easeSeconds, this.span.yearly ? calendar.daySeconds / 4 : Infinity);
    this.to = to;
  }

  /** @param {number} t */
  progress(t) {
    const { span } = this;
    let progress = 0;
    for (let from = t - this.ease; span.find(from, t + this.ease); from = span.end) {
      const here = Math.min(1, 1 + (t - span.begin) / this.ease, 1 + (span.end - t) / this.ease);
      if (here > progress) {
        progress = here;
        this.rising = t < span.begin;
      }
      if (span.end >= t) break;
    }
    return progress;
  }

  /** @param {number} t */
  weight(t) {
    return ease(this.progress(t));
  }
}

/** Each ease is cut into this many cells. Within one, the weight counts as steady. */
const easeCells = 16;

/**
 * Lays a place's occasions over a source, one after another.
 * @implements {Source}
 * @implements {Field}
 */
export class Overlay {
  /**
   * @param {Stage} stage
   * @param {Calendar} calendar
   * @param {Source} base
   * @param {Field} [field] The climate or the recording beneath base.
   */
  constructor(stage, calendar, base, field) {
    this.base = base;
    this.field = field;
    this.lags = stage.lags;
    this.pins = stage.place.occasions.map((o) => new Pin(o, calendar, stage.blend(o.preset))).sort((a, b) => +b.span.yearly - +a.span.yearly);
  }

  /** @type {Source["moment"]} */
  moment(t, out) {
    this.base.moment(t, out);
    for (const pin of this.pins) {
      const progress = pin.progress(t);
      const { to, rising } = pin;
      if (progress === 1) out.copy(to);
      if (progress === 1 || progress === 0) continue;
      out.blendTowards(to, ease(progress));
      if (out.state === to.state) continue; // any turn beneath goes on
      if (rising) out.turn(out.state, to.state, progress);
      else out.turn(to.state, out.state, 1 - progress);
      if (progress > 0.5 || (progress === 0.5 && rising)) out.state = to.state;
    }
    return out;
  }

  /** @type {Source["shares"]} */
  shares(t) {
    return this.pins.reduce((mixed, pin) => sharesTowards(mixed, pin.to.shares, pin.weight(t)), this.base.shares(t));
  }

  /** @type {(level: number, channel: number, t: number) => number} */
  #over(level, channel, t) {
    for (const pin of this.pins) level = lerp(level, pin.to.level(channel), pin.weight(t));
    return level;
  }

  /** @type {Source["level"]} */
  level(channel, t) {
    return this.#over(this.base.level(channel, t), channel, t);
  }

  /**
   * The source's, moved just far enough to suit what the occasion lets fall.
   * @type {Field["temperature"]}
   */
  temperature(t) {
    let measured = this.field?.temperature(t) ?? NaN;
    for (const pin of this.pins) {
      const snow = pin.to.numbers[slot.snow] > 0;
      const rain = pin.to.numbers[slot.rain] > 0;
      const least = !rain ? -Infinity : snow ? snowBelow : sleetBelow + 1;
      const most = !snow ? Infinity : rain ? sleetBelow : snowBelow - 1;
      measured = lerp(measured, clamp(measured, least, most), pin.weight(t));
    }
    return measured;
  }

  /** @param {number} t */
  #showing(t) {
    let showing = 1;
    for (const pin of this.pins) showing *= 1 - pin.weight(t);
    return showing;
  }

  /**
   * Where the cell that holds t ends, or limit if that is sooner. The time between two eases is one cell.
   * @type {(t: number, limit: number) => number}
   */
  #cellEnd(t, limit) {
    for (const { span, ease: seconds } of this.pins) {
      const cell = seconds / easeCells;
      for (let from = t - seconds; span.find(from, limit + seconds); from = span.end) {
        for (let edge = 0; edge < 2; edge++) {
          const start = edge ? span.end : span.begin - seconds;
          // The nudge steps past an edge that t has been rounded to.
          const n = Math.max(0, Math.floor((t - start) / cell + 0.01) + 1);
          if (n <= easeCells) limit = Math.min(limit, start + n * cell);
        }
      }
    }
    return limit;
  }

  /** @type {Source["integral"]} */
  integral(channel, from, to) {
    let sum = 0;
    while (from < to) {
      const until = this.#cellEnd(from, to);
      sum += this.#over(this.base.integral(channel, from, until) / (until - from), channel, (from + until) / 2) * (until - from);
      from = until;
    }
    return sum;
  }

  /**
   * Takes the end of every cell as a peak, and the base's peaks as far as they show through.
   * @type {Source["remembered"]}
   */
  remembered(channel, since, t) {
    const lag = this.lags[channel];
    let most = 0;
    for (let from = since; from < t; ) {
      const until = this.#cellEnd(from, t);
      let left = Math.min(this.#showing(from - lag.rise), this.#showing(from), this.#showing(until)) * this.base.remembered(channel, from, until);
      if (until < t) left = Math.max(left, average(this, channel, lag, until));
      most = Math.max(most, left - (t - until) / lag.fall);
      from = until;
    }
    return most;
  }
}
