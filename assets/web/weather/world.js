import { Library } from "./assets.js";
import { blendPlaces } from "./border.js";
import { Span } from "./calendar/span.js";
import { ClimateModel } from "./climate/model.js";
import { nameConditions, newConditions, presetNumbers } from "./conditions.js";
import { fold } from "./fold.js";
import { instant } from "./maths.js";
import { presetName } from "./names.js";
import { defaultsOf, readDocument, readMore, topRow, WorldError } from "./read.js";
import { Sampler } from "./sampler.js";
import { ValueTable } from "./values.js";

/** @import * as Squall from "../squall.js" */

/** What the worlds that differ only in their cues and plays have in common. */
class Common {
  /**
   * @param {Squall.Document} doc
   * @param {Library} library
   */
  constructor(doc, library) {
    this.doc = doc;
    this.library = library;
    this.presets = presetNumbers(doc.presets);
    this.values = new ValueTable(doc);
    this.climate = new ClimateModel(doc.climate ?? /** @type {Squall.Climate} */ (defaultsOf(topRow("climate"))));
    this.index = new Map(doc.places.flatMap(({ id }, i) => [[fold(id), i], [id, i]]));
    this.placeIds = Object.freeze(doc.places.map((place) => place.id));
    this.presetNames = Object.freeze([...this.presets.keys()]);
  }
}

/** @implements {Squall.World} */
export class World {
  #common;
  #places;
  /** @type {Squall.Document | undefined} */
  #document;
  /** @type {Map<number, Sampler>} */
  #samplers = new Map();

  /**
   * @param {Common} common
   * @param {Squall.Place[]} places
   */
  constructor(common, places) {
    this.#common = common;
    this.#places = places;
    this.name = common.doc.name;
    this.places = common.placeIds;
    this.presets = common.presetNames;
    this.values = common.values.names;
  }

  /** It is put together on first use, since a room makes a world for each place that it has cued. */
  get document() {
    this.#document ??= Object.freeze({ ...this.#common.doc, places: /** @type {Squall.Place[]} */ (Object.freeze([...this.#places])) });
    return this.#document;
  }

  /**
   * @param {object | string} document
   * @param {Squall.Assets | Library} [assets]
   */
  static load(document, assets = {}) {
    const doc = readDocument(document);
    const world = new World(new Common(doc, assets instanceof Library ? assets : new Library(assets)), [...doc.places]);
    world.#checkPlaces();
    return world;
  }

  /** Readies what can fail, so that a world which loads can be sampled. */
  #checkPlaces() {
    /** @type {Squall.Problem[]} */
    const problems = [];
    this.document.places.forEach((place, i) => {
      /** @type {(key: string, ready: () => unknown) => void} */
      const attempt = (key, ready) => {
        try {
          ready();
        } catch (error) {
          problems.push({ path: `places[${i}].${key}`, message: /** @type {Error} */ (error).message });
        }
      };
      place.occasions.forEach((o, j) => attempt(`occasions[${j}]`, () => new Span(this.#common.climate.calendar, o.from, o.to)));
      attempt("shelter", () => this.#common.library.checkShelter(place.scene));
      attempt("weather.recording.file", () => {
        for (const state of new Set(this.#track(place)?.sky.values.map((key) => key.state))) this.preset(state);
      });
    });
    if (problems.length) throw new WorldError(problems);
  }

  /** @param {Squall.Place} place */
  #track({ weather }) {
    return weather.source === "recording" && weather.recording ? this.#common.library.track(weather.recording) : undefined;
  }

  /** @param {string} [place] */
  #find(place) {
    const i = place ? (this.#common.index.get(place) ?? this.#common.index.get(fold(place))) : 0;
    if (i === undefined) throw new RangeError(`there is no place "${place}"; the places are ${this.places.slice(0, 20).join(", ")}`);
    return i;
  }

  /** @type {Squall.World["preset"]} */
  preset(name) {
    const numbers = this.#common.presets.get(presetName(this.#common.doc.presets, name) ?? "");
    if (!numbers) throw new RangeError(`"${name}" is not a preset of this world`);
    return nameConditions(numbers, newConditions());
  }

  /** @type {Squall.World["sampler"]} */
  sampler(id) {
    const i = this.#find(id);
    let sampler = this.#samplers.get(i);
    if (!sampler) {
      const place = this.#places[i];
      const { presets, values, climate, library } = this.#common;
      sampler = new Sampler(this, place, { presets, values, climate, track: this.#track(place), shelter: library.shelter(place.scene) });
      this.#samplers.set(i, sampler);
    }
    return sampler;
  }

  /** @type {Squall.World["sample"]} */
  sample(place, time, query) {
    if (time !== instant(time)) throw new RangeError(`the time ${time} is out of range; give UTC seconds, such as Date.now() / 1000`);
    return this.sampler(place).at(time, query);
  }

  /** @type {Squall.World["blend"]} */
  blend(time, weights) {
    const parts = Object.entries(weights).map(([place, weight]) => {
      if (!(weight >= 0 && weight < Infinity)) throw new RangeError(`the weight ${weight} of "${place}" is out of range; give a finite number from 0 up`);
      return { sample: this.sample(place, time), weight };
    }).filter((part) => part.weight);
    if (!parts.length) throw new RangeError("a blend needs a place whose weight is above 0");
    return blendPlaces(parts);
  }

  /** @type {Squall.World["withCues"]} */
  withCues(id, ...cues) {
    return this.#withMore(id, "cues", cues);
  }

  /** @type {Squall.World["withPlays"]} */
  withPlays(id, ...plays) {
    return this.#withMore(id, "plays", plays);
  }

  /** @type {(id: string | undefined, key: "cues" | "plays", added: unknown[]) => World} */
  #withMore(id, key, added) {
    const i = this.#find(id);
    const places = this.#places.slice();
    places[i] = readMore(this.#common.doc.presets, places[i], `places[${i}]`, key, added);
    return new World(this.#common, places);
  }

  /** @type {Squall.World["withDocument"]} */
  withDocument(document, assets) {
    return World.load(document, assets ? new Library(assets, this.#common.library) : this.#common.library);
  }
}
