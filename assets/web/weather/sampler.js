import { AuthoredStrikes } from "./authored.js";
import { ClimateField } from "./climate.js";
import { nameConditions, newConditions } from "./conditions.js";
import { PlaceContext } from "./context.js";
import { withCues } from "./cue.js";
import { skyAt } from "./daylight.js";
import { fillEmitters } from "./emitter.js";
import { weatherFlash } from "./flash.js";
import { changes } from "./forecast.js";
import { Gridded } from "./grid.js";
import { footprintSource, groundOf, newGround, withLook } from "./ground.js";
import { Layer } from "./local.js";
import { localStrikeIn } from "./localstrike.js";
import { copyLook, driveLook, steer } from "./look.js";
import { manualSource } from "./manual.js";
import { fillMap } from "./map.js";
import { instant } from "./maths.js";
import { Overlay } from "./overlay.js";
import { RecordingField } from "./playback.js";
import { exactReader, Reading, Regions } from "./point.js";
import { fillVolumes, newSample } from "./sample.js";
import { opennessAt } from "./shelter.js";
import { origin } from "./site.js";
import { windXChannel, windZChannel } from "./source.js";
import { activeStorms, sampleStorms, StormTrack } from "./storm.js";
import { slotSeconds, strikeIn } from "./strike.js";
import { newSky } from "./sun.js";
import { nearness } from "./volume.js";
import { Wind } from "./wind.js";
import { inLevel, placeZones, sampleZones } from "./zone.js";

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
const reading = new Reading();
const { moment } = reading;
/** @type {Squall.Vec3} */
const here = [0, 0, 0];
/** @type {Squall.Query} */
const pointQuery = {};
const scratch = { conditions: newConditions(), ground: newGround(), sky: newSky(), wind: newVec2() };

/**
 * Takes from a reused sample the keys that only a query with a point gives.
 * @param {Squall.Sample} sample
 */
function dropPointKeys(sample) {
  if (!("openness" in sample)) return;
  delete sample.openness;
  delete sample.zones;
  delete sample.storms;
}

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
  #setting;
  /** @type {Regions} */
  #regions;
  /** @type {Sampler | undefined} */
  #calm;

  /**
   * @param {Squall.World} world
   * @param {Squall.Place} place
   * @param {Setting} setting
   */
  constructor(world, place, setting) {
    const { presets, climate, track, shelter } = setting;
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
    this.#setting = setting;
    const own = new Layer(context, climate, this.#source, this.#field);
    const zones = placeZones(own, (changed) => new Sampler(world, changed, setting).#regions.own);
    this.#regions = new Regions(own, zones, place.storms.map((storm) => new StormTrack(context, storm)));
  }

  /** @param {Squall.Drive} group */
  #drives(group) {
    return this.place.weather.drive.includes(group);
  }

  /** @type {Squall.Sampler["at"]} */
  at(time, query = noQuery, into = newSample(this.place)) {
    const t = instant(time);
    this.#fill(t, query, into);
    if (query.point) {
      into.openness = this.openness(t, query.point);
      into.zones = sampleZones(this.#regions.zones, inLevel(query.point, here), into.zones);
      into.storms = sampleStorms(this.#regions.storms, t, here, into.storms);
    } else {
      dropPointKeys(into);
    }
    return into;
  }

  /** @type {Squall.Sampler["atPoint"]} */
  atPoint(time, point, into = newSample(this.place)) {
    pointQuery.point = point;
    this.#fill(instant(time), pointQuery, into);
    dropPointKeys(into);
    return into;
  }

  /**
   * Sets all of a sample but its openness, zones and storms.
   * @type {(t: number, query: Squall.Query, into: Squall.Sample) => void}
   */
  #fill(t, query, into) {
    const { place } = this;
    if (query.point && this.#regions.varies) {
      this.#regions.readPoint(reading, t, inLevel(query.point, here), exactReader);
    } else {
      this.#source.moment(t, moment);
      this.#regions.own.groundOf(this.#source, t, origin, reading.ground);
      reading.temperature = this.#field ? this.#field.temperature(t) : NaN;
    }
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
    into.ground.wetness = reading.ground.wetness;
    into.ground.puddles = reading.ground.puddles;
    into.ground.snow = reading.ground.snow;
    into.ground.snowDepth = reading.ground.snowDepth;
    withLook(into.ground, place.look);
    fillVolumes(place, t, query, into);
    fillEmitters(this, t, query, into);

    if (!isNaN(reading.temperature)) into.temperature = reading.temperature;
    else if ("temperature" in into) delete into.temperature;
    if (query.point) this.#hearVolumes(query.point, into);
  }

  /** @type {(point: Readonly<Squall.Vec3>, into: Squall.Sample) => void} */
  #hearVolumes(point, into) {
    const { volumes } = this.place;
    for (let i = 0; i < volumes.length && this.#drives("sound"); i++) {
      if (volumes[i].kind !== "rain") continue;
      into.look.rainVolume = Math.max(into.look.rainVolume, into.look.soundVolume * into.volumes[i].intensity * nearness(volumes[i], point));
    }
  }

  /** @type {Squall.Sampler["state"]} */
  state(time) {
    return this.#source.moment(instant(time), moment).state;
  }

  /** @type {Squall.Sampler["stateAt"]} */
  stateAt(time, point) {
    return this.#regions.stateAt(instant(time), inLevel(point, here));
  }

  /** @type {Squall.Sampler["forecast"]} */
  forecast(from, to, point) {
    if (point) return this.#regions.forecastAt(from, to, inLevel(point, [0, 0, 0]));
    return changes(from, to, (t) => this.state(t), (t) => this.#source.nextProbe(t));
  }

  /** @type {Squall.Sampler["varies"]} */
  varies() {
    return this.#regions.varies;
  }

  /** @type {Squall.Sampler["activeStorms"]} */
  activeStorms(time, into = []) {
    return activeStorms(this.#regions.storms, instant(time), into);
  }

  /** @type {Squall.Sampler["withoutStorms"]} */
  withoutStorms() {
    if (!this.#calm) {
      this.#calm = new Sampler(this.world, this.place, this.#setting);
      this.#calm.#regions = new Regions(this.#regions.own, this.#regions.zones, []);
    }
    return this.#calm;
  }

  /** @type {Squall.Sampler["fillMap"]} */
  fillMap(time, map) {
    return fillMap(this.#regions, instant(time), map);
  }

  /** @type {Squall.Sampler["ground"]} */
  ground(time, into = newGround()) {
    return withLook(this.#regions.own.groundOf(this.#source, instant(time), origin, into), this.place.look);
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
    if (!this.#drives("lightning")) return into;
    const { seed } = this.place;
    for (let slot = Math.floor(instant(from) / slotSeconds); slot * slotSeconds < instant(to); slot++) {
      const strike = strikeIn(this.#source, seed, slot) ?? localStrikeIn(this.#regions.strikers, seed, slot);
      if (strike && strike.time >= instant(from) && strike.time < instant(to)) into.push(strike);
    }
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
