import { firstWet, Mixer, states } from "./climate/mix.js";
import { slot } from "./conditions.js";
import { nextMultiple } from "./forecast.js";
import { finestStep } from "./grid.js";
import { clamp, ease, lerp } from "./maths.js";
import { SiteGradient } from "./site.js";
import { levelIn, Moment, windXChannel } from "./source.js";

/** @import { ClimateModel } from "./climate/model.js" */
/** @import { Field } from "./grid.js" */
/** @import { PlaceContext } from "./context.js" */

const now = new Float64Array(states.length);
const soon = new Float64Array(states.length);
const breeze = new Moment();

/**
 * Undoes ease.
 * @type {(weight: number) => number}
 */
const progressOf = (weight) => clamp(0.5 - Math.sin(Math.asin(1 - 2 * weight) / 3), 0, 1);

/** @implements {Field} */
export class ClimateField {
  /**
   * @param {PlaceContext} context
   * @param {ClimateModel} model
   */
  constructor(context, model) {
    this.model = model;
    this.mixer = new Mixer(model, context.place.adjust);
    this.mixer.delay = new SiteGradient(model.settings).delay(...context.place.position);
    this.staged = context.place.weather.staged;
    this.look = context.place.look;
    this.presets = states.map((name) => context.preset(name));
    this.values = states.map((name) => context.values.of(name));
    /** The time between the probes of a forecast. */
    this.stride = Math.min(finestStep / model.settings.pace, model.calendar.daySeconds / 80);
  }

  /** @type {Field["moment"]} */
  moment(t, out) {
    const mix = this.mixer.mix(t, now);
    let state = 0;
    for (let s = 1; s < mix.length; s++) if (mix[s] >= mix[state]) state = s;
    out.set(this.presets[state], states[state], true).setValues(this.values[state]);
    let other = state;
    for (let s = 0, total = mix[state]; s < mix.length; s++) {
      if (s === state || !(mix[s] > 0)) continue;
      total += mix[s];
      out.blendNumbers(this.presets[s], mix[s] / total);
      out.blendValues(this.values[s], mix[s] / total);
      if (other === state || mix[s] > mix[other]) other = s;
    }
    if (other !== state) {
      this.mixer.mix(t + this.stride / finestStep, soon);
      const to = soon[other] * mix[state] < mix[other] * soon[state] ? state : other;
      const from = state + other - to;
      out.turn(states[from], states[to], progressOf(mix[to] / (mix[from] + mix[to])));
      if (this.staged) out.numbers[slot.overcast] = this.#leadingCloud(mix, out.numbers[slot.overcast]);
    }
    return this.#blow(out, t, out.numbers[slot.wind]);
  }

  /**
   * Brings in the wet states' cloud ahead of their rain, which matters where rain follows straight on mist or dust.
   * @type {(mix: Float64Array, overcast: number) => number}
   */
  #leadingCloud(mix, overcast) {
    const gathered = 0.1; // the wet states' weight by which their cloud is all there
    let wet = 0;
    let cloud = 0;
    for (let s = firstWet; s < mix.length; s++) {
      wet += mix[s];
      cloud += mix[s] * this.presets[s][slot.overcast];
    }
    return wet > 0 ? Math.max(overcast, lerp(overcast, cloud / wet, ease(Math.min(1, wet / gathered)))) : overcast;
  }

  /** @type {(out: Moment, t: number, multiplier: number) => Moment} */
  #blow(out, t, multiplier) {
    const { delay } = this.mixer;
    return out.blow(this.look.windSpeed * this.model.windScale(t, delay) * multiplier, this.look.windFrom + this.model.windVeer(t, delay));
  }

  /** @type {Field["level"]} */
  level(channel, t) {
    const mix = this.mixer.mix(t, now);
    let sum = 0;
    for (let s = 0; s < mix.length; s++) {
      if (mix[s]) sum += mix[s] * (channel < windXChannel ? levelIn(this.presets[s], channel) : this.presets[s][slot.wind]);
    }
    return channel < windXChannel ? sum : this.#blow(breeze, t, sum).level(channel);
  }

  /** @type {Field["temperature"]} */
  temperature(t) {
    return this.mixer.temperature(t);
  }

  /** @type {Field["nextProbe"]} */
  nextProbe(t) {
    return nextMultiple(t, this.stride);
  }
}
