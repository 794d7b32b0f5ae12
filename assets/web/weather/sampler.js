import { AuthoredStrikes } from "./authored.js";
import { ClimateField } from "./climate.js";
import { nameConditions, newConditions } from "./conditions.js";
import { PlaceContext } from "./context.js";
import { withCues } from "./cue.js";
import { skyAt } from "./daylight.js";
import { fillEmitters } from "./emitter.js";
import { weatherFlash } from "./flash.js";
import { Gridded } from "./grid.js";
import { footprintSource, groundOf, newGround } from "./ground.js";
import { copyLook, driveLook, steer } from "./look.js";
import { manualSource } from "./manual.js";
import { instant } from "./maths.js";
import { Overlay } from "./overlay.js";
import { RecordingField } from "./playback.js";
import { fillVolumes, newSample } from "./sample.js";
import { opennessAt } from "./shelter.js";
import { Moment, windXChannel, windZChannel } from "./source.js";
import { addStrikes } from "./strike.js";
import { newSky } from "./sun.js";
import { nearness } from "./volume.js";
import { Wind } from "./wind.js";

/** @import * as Squall from "../squall.js" */
/** @import { ClimateModel } from "./climate/model.js" */
/** @import { Field } from "./grid.js" */
/** @import { Source } from "./source.js" */
/** @import { Track } from "./recording/track.js" */

/**
 * What a world has made ready for one of its places.
 * @typedef {{presets: Map<string, Float64Array>, values: import("./values.js").ValueTable, climate: ClimateModel, track?: Track, shelter?: Squall.ShelterMap}} Setting
 */

/** @type {() => Squall.Vec2} */
const newVec2 = () => [0, 0];

const noQuery = {};
const moment = new Moment();
const scratch = { conditions: newConditions(), ground: newGround(), sky: newSky(), wind: newVec2() };

/** @implements {Squall.Sampler} */
export class Sampler {
  #context;
  #climate;
  #source;
  /** @type {Field | undefined} */
  #field;
  #wind;
  #look;
  /** @type {AuthoredStrikes | undefined} */
  #authored;
  /** @type {Source[]} */
  #footprints = [];

  /**
   * @param {Squall.World} world
   * @param {Squall.Place} place
   * @param {Setting} setting
   */
  constructor(world, place, { presets, climate, track, shelter }) {
    this.world = world;
    this.place = place;
    this.shelter = shelter;
    const context = new PlaceContext(place, presets);
    const { source: kind, recording } = place.weather;
    if (kind === "climate") this.#field = new ClimateField(context, climate);
    if (kind === "recording") {
      if (!recording || !track) throw new Error(`the place "${place.id}" plays ${recording?.file}; load the world with its assets`);
      this.#field = new RecordingField(context, recording, track);
    }
    let source = this.#field ? new Gridded(this.#field, context.lags) : manualSource(context);
    if (place.occasions.length) {
      const overlay = new Overlay(context, climate.calendar, source, this.#field);
      source = overlay;
      if (this.#field) {
        // The source is on a grid anyway, and one grid over both is cheaper than two.
        this.#field = overlay;
        source = new Gridded(overlay, context.lags);
      }
    }
    this.#context = context;
    this.#source = withCues(context, source);
    this.#climate = climate;
    this.#wind = new Wind(context, this.#source);
    this.#look = copyLook(place.look);
  }

  /** @param {Squall.Drive} group */
  #drives(group) {
    return this.place.weather.drive.includes(group);
  }

  /** @type {Squall.Sampler["at"]} */
  at(time, query = noQuery, into = newSample(this.place)) {
    const t = instant(time);
    const { place } = this;
    this.#source.moment(t, moment);
    into.place = place.id;
    into.time = t;
    into.state = moment.state;
    if (moment.turnTo) {
      into.turn ??= { from: "", to: "", progress: 0 };
      into.turn.from = moment.turnFrom;
      into.turn.to = moment.turnTo;
      into.turn.progress = moment.progress;
    } else {
      into.turn = null;
    }
    driveLook(place.look, nameConditions(moment.numbers, into.conditions), place.weather.drive, into.look);
    if (moment.steered && this.#drives("wind")) steer(into.look, moment.level(windXChannel), moment.level(windZChannel));
    this.ground(t, into.ground);
    fillVolumes(place, t, query, into);
    fillEmitters(this, t, query, into);

    const temperature = this.#field ? this.#field.temperature(t) : NaN;
    if (!isNaN(temperature)) into.temperature = temperature;
    else if ("temperature" in into) delete into.temperature;
    if (query.point) this.#listen(t, query.point, into);
    else if ("openness" in into) delete into.openness;
    return into;
  }

  /** @type {(t: number, point: Readonly<Squall.Vec3>, into: Squall.Sample) => void} */
  #listen(t, point, into) {
    const { volumes } = this.place;
    into.openness = this.openness(t, point);
    for (let i = 0; i < volumes.length && this.#drives("sound"); i++) {
      if (volumes[i].kind !== "rain") continue;
      into.look.rainVolume = Math.max(into.look.rainVolume, into.look.soundVolume * into.volumes[i].intensity * nearness(volumes[i], point));
    }
  }

  /** @type {Squall.Sampler["state"]} */
  state(time) {
    return this.#source.moment(instant(time), moment).state;
  }

  /** @type {Squall.Sampler["ground"]} */
  ground(time, into = newGround()) {
    const { look } = this.place;
    if (this.#drives("rain")) groundOf(this.#source, this.#context.lags, instant(time), into);
    else into.wetness = into.puddles = into.snow = 0;
    into.wetness = Math.max(into.wetness, look.wetness);
    into.puddles = Math.max(into.puddles, look.puddles);
    into.snow = Math.max(into.snow, look.snowCover);
    return into;
  }

  /** @type {Squall.Sampler["footprint"]} */
  footprint(volume, time, into = newGround()) {
    const { lags } = this.#context;
    this.#footprints[volume] ??= footprintSource(this.place.volumes[volume], lags);
    return groundOf(this.#footprints[volume], lags, instant(time), into);
  }

  /** @type {Squall.Sampler["openness"]} */
  openness(time, point) {
    const { enabled, boxes } = this.place.shelter;
    return enabled ? opennessAt(this.shelter, boxes, point, this.wind(time, scratch.wind)) : 1;
  }

  /** @type {Squall.Sampler["sky"]} */
  sky(time, into = newSky()) {
    return skyAt(this.place.daylight, this.#climate, instant(time), into);
  }

  /** @type {Squall.Sampler["wind"]} */
  wind(time, into = newVec2()) {
    return this.#wind.at(instant(time), into);
  }

  /** @type {Squall.Sampler["windTravel"]} */
  windTravel(from, to, into = newVec2()) {
    return this.#wind.travel(instant(from), instant(to), into);
  }

  /** @type {Squall.Sampler["strikes"]} The weather's own. */
  #weatherStrikes = (from, to, into = []) => {
    into.length = 0;
    if (this.#drives("lightning")) addStrikes(this.#source, this.place.seed, instant(from), instant(to), into);
    return into;
  };

  /** @type {Squall.Sampler["strikes"]} */
  strikes(from, to, into) {
    this.#authored ??= new AuthoredStrikes(this.place);
    return this.#authored.merge(this.#weatherStrikes(from, to, into), instant(from), instant(to));
  }

  /** @type {Squall.Sampler["flash"]} */
  flash(time, speed = 1) {
    const t = instant(time);
    const pace = Math.max(1, Math.abs(instant(speed)));
    this.#authored ??= new AuthoredStrikes(this.place);
    return this.#authored.flash(t, pace, weatherFlash(this.#weatherStrikes, t, pace));
  }

  /** @type {Squall.Sampler["condition"]} */
  condition(name, time) {
    const t = instant(time);
    switch (name) {
      case "wind":
        return Math.sqrt(this.#wind.mean(0, t) ** 2 + this.#wind.mean(1, t) ** 2);
      case "rain":
      case "snow":
      case "dust":
      case "hail":
      case "rainbow":
      case "aurora":
        nameConditions(this.#source.moment(t, moment).numbers, scratch.conditions);
        return driveLook(this.place.look, scratch.conditions, this.place.weather.drive, this.#look)[name];
      case "wetness":
      case "puddles":
        return this.ground(t, scratch.ground)[name];
      case "snowCover":
        return this.ground(t, scratch.ground).snow;
      case "night":
        return this.sky(t, scratch.sky).night;
    }
    return 0;
  }
}
