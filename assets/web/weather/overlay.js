import { sharesTowards } from "./blend.js";
import { Span } from "./calendar/span.js";
import { sleetBelow, snowBelow } from "./climate/mix.js";
import { slot } from "./conditions.js";
import { yearSeconds } from "./forecast.js";
import { clamp, ease, lerp } from "./maths.js";
import { average } from "./peaks.js";
import { channelWeight, falling, fallingAt, fallWeight, layOver, onsetOf } from "./staging.js";

/** @import { Occasion } from "../squall.js" */
/** @import { Calendar } from "./calendar/calendar.js" */
/** @import { Field } from "./grid.js" */
/** @import { Moment, Source } from "./source.js" */
/** @import { PlaceContext } from "./context.js" */

/** An occasion, ready to sample. */
class EasedOccasion {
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
   * @param {PlaceContext} context
   * @param {Calendar} calendar
   * @param {Source} base
   * @param {Field} [field] The climate or the recording beneath base.
   */
  constructor(context, calendar, base, field) {
    this.base = base;
    this.field = field;
    this.context = context;
    const all = context.place.occasions.map((o) => new EasedOccasion(o, calendar, context.blend(o.preset)));
    const yearly = all.filter((o) => o.span.yearly);
    const once = all.filter((o) => !o.span.yearly);
    this.occasions = [...yearly, ...once];
  }

  /** @type {Source["moment"]} */
  moment(t, out) {
    this.base.moment(t, out);
    for (const occasion of this.occasions) {
      const progress = occasion.progress(t);
      const { to, rising } = occasion;
      if (progress === 1) out.copy(to);
      if (progress === 1 || progress === 0) continue;
      layOver(this.context, out, to, progress);
      if (out.state === to.state) continue; // any turn beneath goes on
      if (rising) out.turn(out.state, to.state, progress);
      else out.turn(to.state, out.state, 1 - progress);
      if (progress > 0.5 || (progress === 0.5 && rising)) out.state = to.state;
    }
    return out;
  }

  /** @type {Source["shares"]} */
  shares(t) {
    return this.occasions.reduce((mixed, occasion) => sharesTowards(mixed, occasion.to.shares, occasion.weight(t)), this.base.shares(t));
  }

  /** @type {(level: number, channel: number, t: number) => number} */
  #over(level, channel, t) {
    let falls = 0;
    let known = !this.context.place.weather.staged; // what falls beneath is asked for only if it matters
    for (const occasion of this.occasions) {
      const progress = occasion.progress(t);
      if (progress <= 0) continue;
      if (!known && progress < 1) falls = fallingAt(this.base, t);
      const onset = onsetOf(this.context, falls, falling(occasion.to.numbers));
      level = lerp(level, occasion.to.level(channel), channelWeight(channel, progress, onset));
      falls = lerp(falls, falling(occasion.to.numbers), fallWeight(progress, onset));
      known = true;
    }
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
    const margin = 1; // °C
    let measured = this.field?.temperature(t) ?? NaN;
    for (const occasion of this.occasions) {
      const snow = occasion.to.numbers[slot.snow] > 0;
      const rain = occasion.to.numbers[slot.rain] > 0;
      let suited = measured;
      if (snow && rain) suited = clamp(measured, snowBelow, sleetBelow);
      else if (snow) suited = Math.min(measured, snowBelow - margin);
      else if (rain) suited = Math.max(measured, sleetBelow + margin);
      measured = lerp(measured, suited, occasion.weight(t));
    }
    return measured;
  }

  /** @param {number} t */
  #showing(t) {
    let showing = 1;
    for (const occasion of this.occasions) showing *= 1 - occasion.weight(t);
    return showing;
  }

  /**
   * Where the cell that holds t ends, or limit if that is sooner. The time between two eases is one cell.
   * @type {(t: number, limit: number) => number}
   */
  #cellEnd(t, limit) {
    for (const { span, ease: seconds } of this.occasions) {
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
    const lag = this.context.lags[channel];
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

  /** @type {Source["nextProbe"]} */
  nextProbe(t) {
    if (this.#showing(t) === 0) {
      const until = this.#cellEnd(t, t + 86400);
      if (this.#showing(until) === 0) return until;
    }
    return this.#cellEnd(t, Math.min(this.base.nextProbe(t), t + yearSeconds));
  }
}
