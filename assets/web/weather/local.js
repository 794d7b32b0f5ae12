import { ClimateField } from "./climate.js";
import { Gridded } from "./grid.js";
import { groundOf, lagged } from "./ground.js";
import { Leg } from "./leg.js";
import { Overlay } from "./overlay.js";
import { Script } from "./script.js";
import { SiteGradient } from "./site.js";
import { snowCover, Snowpack } from "./snowpack.js";
import { Moment } from "./source.js";
import { layOver } from "./staging.js";

/** @import { Ground } from "../squall.js" */
/** @import { ClimateModel } from "./climate/model.js" */
/** @import { PlaceContext } from "./context.js" */
/** @import { Field } from "./grid.js" */
/** @import { Site } from "./site.js" */
/** @import { Source } from "./source.js" */

/** A place's climate, occasions and cues at one site. It is moved from site to site. */
class LocalSource extends Gridded {
  /** @param {Layer} layer */
  constructor({ context, climate: model, source }) {
    const climate = new ClimateField(context, model);
    /** @type {Field} */
    let top = climate;
    if (context.place.occasions.length) top = new Overlay(context, model.calendar, new Gridded(top, context.lags), top);
    if (source instanceof Script) top = new CuedField(top, source, context);
    super(top, context.lags);
    this.moves = true;
    this.mixer = climate.mixer;
    this.originDelay = climate.mixer.delay;
  }

  /** @param {Readonly<Site>} site */
  moveTo({ delay, warming }) {
    this.mixer.delay = this.originDelay + delay;
    this.mixer.height = warming;
    return this;
  }
}

/** The weather of a place, or of the place as it would be in one of its zones, at any site. */
export class Layer {
  /** @type {LocalSource | undefined} */
  #local;

  /**
   * @param {PlaceContext} context
   * @param {ClimateModel} climate
   * @param {Source} source The weather at the origin.
   * @param {Field} [field] What has the temperature there.
   */
  constructor(context, climate, source, field) {
    const { weather, ground } = context.place;
    this.context = context;
    this.climate = climate;
    this.source = source;
    this.field = field;
    this.gradient = new SiteGradient(weather.source === "climate" ? climate.settings : undefined);
    /**
     * What has the temperature: the layer itself, unless it is a zone's that holds a preset.
     * @type {Layer}
     */
    this.thermometer = this;
    this.snowpack = ground.snowpack ? new Snowpack(this) : undefined;
    this.drivesRain = weather.drive.includes("rain");
  }

  /** @param {Readonly<Site>} site */
  #localAt(site) {
    this.#local ??= new LocalSource(this);
    return this.#local.moveTo(site);
  }

  /**
   * The weather at a site, until the layer is asked about another.
   * @type {(site: Readonly<Site>) => Source}
   */
  sourceAt(site) {
    return this.gradient.flat ? this.source : this.#localAt(site);
  }

  /**
   * It is NaN where there is none.
   * @type {(t: number, site: Readonly<Site>) => number}
   */
  temperatureAt(t, site) {
    const { thermometer } = this;
    const field = thermometer.gradient.flat ? thermometer.field : thermometer.#localAt(site).field;
    return field ? field.temperature(t) : NaN;
  }

  /**
   * What the weather of a site has left there.
   * @type {(source: Source, t: number, site: Readonly<Site>, out: Ground) => Ground}
   */
  groundOf(source, t, site, out) {
    const { lags } = this.context;
    if (!this.drivesRain) {
      out.wetness = out.puddles = out.snow = out.snowDepth = 0;
      return out;
    }
    if (!this.snowpack) return groundOf(source, lags, t, out);
    out.wetness = lagged(source, 0, lags[0], t);
    out.puddles = lagged(source, 1, lags[1], t);
    out.snowDepth = this.snowpack.depth(t, site); // last, because it moves the source
    out.snow = snowCover(out.snowDepth);
    return out;
  }
}

/** How many turns, each interrupted by the next, are followed back. Next to nothing is left of the blend before those. */
const longestChain = 16;
const handedBack = new Moment();
const whole = new Moment();

/**
 * Lays a place's cues over the weather of a site. The cues' own legs start from the weather at the
 * place's origin, so each turn is worked out again from the site's.
 * @implements {Field}
 */
class CuedField {
  /**
   * @param {Field} field
   * @param {Script} cues
   * @param {PlaceContext} context
   */
  constructor(field, cues, context) {
    this.field = field;
    this.cues = cues;
    this.context = context;
  }

  /** @type {Field["moment"]} */
  moment(t, out) {
    return this.#momentIn(this.cues.find(t), t, longestChain, out);
  }

  /** @type {(index: number, t: number, chain: number, out: Moment) => Moment} */
  #momentIn(index, t, chain, out) {
    const leg = this.cues.parts[index];
    if (!(leg instanceof Leg)) return this.field.moment(t, out);
    const progress = leg.progress(t);
    if (progress < 1 && chain > 0) this.#momentIn(index - 1, leg.start, chain - 1, out);
    else out.copy(leg.from);
    const to = leg.handsBack ? this.field.moment(leg.start + leg.duration, handedBack) : leg.to;
    if (progress === 1) return out.copy(to);
    layOver(this.context, out, to, progress);
    if (out.state === to.state) out.turn("", "", 0);
    else out.turn(out.state, to.state, progress);
    if (progress >= 0.5) out.state = to.state;
    return out;
  }

  /** @type {Field["level"]} */
  level(channel, t) {
    if (this.cues.parts[this.cues.find(t)] instanceof Leg) return this.moment(t, whole).level(channel);
    return this.field.level(channel, t);
  }

  /** @type {Field["temperature"]} */
  temperature(t) {
    return this.field.temperature(t);
  }

  /** @type {Field["nextProbe"]} */
  nextProbe(t) {
    return this.cues.nextProbe(t);
  }
}
