import { Library } from "./assets.js";
import { blendPlaces } from "./border.js";
import { Span } from "./calendar/span.js";
import { ClimateModel } from "./climate/model.js";
import { nameConditions, newConditions, presetNumbers } from "./conditions.js";
import { fold } from "./fold.js";
import { instant } from "./maths.js";
import { defaultsOf, newestFormat, readDocument, topRow, WorldError } from "./read.js";
import { Sampler } from "./sampler.js";

/** @import * as Squall from "../squall.js" */

/** @implements {Squall.World} */
export class World {
  #library;
  #presets;
  #climate;
  #index;
  /** @type {Sampler[]} */
  #samplers = [];

  /**
   * @param {object | string} document
   * @param {Squall.Assets | Library} [assets]
   */
  constructor(document, assets = {}) {
    const doc = readDocument(document);
    this.document = doc;
    this.#library = assets instanceof Library ? assets : new Library(assets);
    this.#presets = presetNumbers(doc.presets);
    this.#climate = new ClimateModel(doc.climate ?? /** @type {Squall.Climate} */ (defaultsOf(topRow("climate"))));
    this.#index = new Map(doc.places.flatMap(({ id }, i) => [[fold(id), i], [id, i]]));
    this.name = doc.name;
    this.places = Object.freeze(doc.places.map((place) => place.id));
    this.presets = Object.freeze([...this.#presets.keys()]);
    this.#checkPlaces();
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
      place.occasions.forEach((o, j) => attempt(`occasions[${j}]`, () => new Span(this.#climate.calendar, o.from, o.to)));
      attempt("shelter", () => this.#library.checkShelter(place.scene));
      attempt("weather.recording.file", () => {
        for (const state of new Set(this.#track(place)?.sky.values.map((key) => key.state))) this.preset(state);
      });
    });
    if (problems.length) throw new WorldError(problems);
  }

  /** @param {Squall.Place} place */
  #track({ weather }) {
    return weather.source === "recording" && weather.recording ? this.#library.track(weather.recording) : undefined;
  }

  /** @param {string} [place] */
  #find(place) {
    const i = place ? (this.#index.get(place) ?? this.#index.get(fold(place))) : 0;
    if (i === undefined) throw new RangeError(`there is no place "${place}"; the places are ${this.places.slice(0, 20).join(", ")}`);
    return i;
  }

  /** @type {Squall.World["preset"]} */
  preset(name) {
    const numbers = this.#presets.get(fold(name));
    if (!numbers) throw new RangeError(`"${name}" is not a preset of this world`);
    return nameConditions(numbers, newConditions());
  }

  /** @type {Squall.World["sampler"]} */
  sampler(id) {
    const i = this.#find(id);
    const place = this.document.places[i];
    this.#samplers[i] ??= new Sampler(this, place, {
      presets: this.#presets, climate: this.#climate, track: this.#track(place), shelter: this.#library.shelter(place.scene),
    });
    return this.#samplers[i];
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
    const cued = this.#find(id);
    const places = this.document.places.map((place, i) => (i === cued ? { ...place, cues: [...place.cues, ...cues] } : place));
    return this.withDocument({ ...this.document, format: newestFormat, places });
  }

  /** @type {Squall.World["withDocument"]} */
  withDocument(document, assets) {
    return new World(document, assets ? new Library(assets, this.#library) : this.#library);
  }
}
