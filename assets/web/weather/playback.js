import { conditionCount, slot } from "./conditions.js";
import { nextMultiple } from "./forecast.js";
import { ease, lerp } from "./maths.js";
import { plainKey } from "./recording/track.js";
import { carrier, groundChannels, levelIn, Moment } from "./source.js";
import { falling, fallWeight, onsetOf, stageNumbers } from "./staging.js";

/** @import { Playback } from "../squall.js" */
/** @import { Field } from "./grid.js" */
/** @import { Key, Track } from "./recording/track.js" */
/** @import { PlaceContext } from "./context.js" */

/** The level for thunder in a state that has none of its own, such as snow. */
const distantLightning = 0.4;
const target = new Float64Array(conditionCount);
const scratch = new Moment();

/**
 * The field of a place that plays a recording.
 * @implements {Field}
 */
export class RecordingField {
  /**
   * @param {PlaceContext} context
   * @param {Playback} playback
   * @param {Track} track
   */
  constructor(context, playback, track) {
    this.context = context;
    this.playback = playback;
    this.track = track;
    // The keys on either side of the instant last sought. With no states, they stay the place's own preset.
    this.from = this.to = plainKey(context.place.weather.preset);
  }

  /** @param {number} t */
  #clock(t) {
    const epoch = this.context.place.weather.epochSeconds;
    return epoch + this.playback.offsetSeconds + (t - epoch) * this.playback.speed;
  }

  /**
   * Finds the keys, and returns the linear progress between them.
   * @param {number} t
   */
  #seek(t) {
    const { sky } = this.track;
    if (!this.track.seek(sky, this.#clock(t))) return 0;
    const backwards = this.playback.speed < 0 && sky.progress > 0;
    this.from = sky.values[backwards ? sky.to : sky.from];
    this.to = sky.values[backwards ? sky.from : sky.to];
    return backwards ? 1 - sky.progress : sky.progress;
  }

  /**
   * A key's preset, with the levels that were measured.
   * @type {(key: Key) => Float64Array}
   */
  #conditions(key) {
    target.set(this.context.preset(key.state));
    target[slot.rain] = Math.min(1, target[slot.rain] * key.strength);
    target[slot.snow] = Math.min(1, target[slot.snow] * key.strength);
    if (key.overcast >= 0) target[slot.overcast] = key.overcast;
    if (key.thunder) target[slot.lightning] ||= distantLightning;
    return target;
  }

  /** The onset of the keys last sought goes by their presets, whatever was measured. */
  #onset() {
    const { context, from, to } = this;
    if (!context.place.weather.staged) return 0;
    return onsetOf(context, falling(context.preset(from.state)), falling(context.preset(to.state)));
  }

  /** @type {Field["moment"]} */
  moment(t, out) {
    const progress = this.#seek(t);
    const { from, to, track } = this;
    const speed = track.measure(track.windSpeed, this.#clock(t));
    const bearing = track.measure(track.windFrom, this.#clock(t));
    out.set(this.#conditions(from), (progress >= 0.5 ? to : from).state, !isNaN(speed) || !isNaN(bearing));
    stageNumbers(out, this.#conditions(to), progress, this.#onset());
    out.setValues(this.context.values.of(from.state)).blendValues(this.context.values.of(to.state), ease(progress));
    if (from.state !== to.state) out.turn(from.state, to.state, progress);
    // What was not measured of the wind comes from the look.
    const { look } = this.context.place;
    return out.blow(isNaN(speed) ? look.windSpeed * out.numbers[slot.wind] : speed, isNaN(bearing) ? look.windFrom : bearing);
  }

  /** @type {Field["level"]} */
  level(channel, t) {
    if (carrier(channel) >= groundChannels) return this.moment(t, scratch).level(channel);
    const weight = fallWeight(this.#seek(t), this.#onset());
    return lerp(levelIn(this.context.preset(this.from.state), channel), levelIn(this.context.preset(this.to.state), channel), weight);
  }

  /** @type {Field["temperature"]} */
  temperature(t) {
    return this.track.measure(this.track.temperature, this.#clock(t));
  }

  /** @type {Field["nextProbe"]} */
  nextProbe(t) {
    const recordedSeconds = 30;
    return nextMultiple(t, Math.min(86400, recordedSeconds / Math.abs(this.playback.speed)));
  }
}
