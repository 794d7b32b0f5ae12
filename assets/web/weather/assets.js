import { parseJSON } from "./read.js";
import { Track } from "./recording/track.js";
import { shelterFile, ShelterMap } from "./shelter.js";

/** @import { Asset, Assets, Playback, Scene } from "../squall.js" */
/** @import { Observation } from "./recording/track.js" */

/** A world's files, and what has been made from them. Worlds that have the same files share one. */
export class Library {
  /** @type {Map<string, Track | ShelterMap>} */
  #made = new Map();

  /**
   * @param {Assets} assets
   * @param {Library} [earlier] Supplies the files that assets lacks.
   */
  constructor(assets, earlier) {
    /** @type {Map<string, Asset>} */
    this.files = new Map([...(earlier?.files ?? []), ...(assets instanceof Map ? assets : Object.entries(assets))]);
  }

  /**
   * @template {Track | ShelterMap} T
   * @param {string} key
   * @param {() => T} make
   */
  #once(key, make) {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return /** @type {T} */ (this.#made.get(key));
  }

  /**
   * Returns nothing if the recording is missing.
   * @param {Playback} playback
   */
  track(playback) {
    const file = this.files.get(playback.file);
    if (!file) return playback.live && new Track([], playback); // nothing has been fetched yet
    return this.#once(JSON.stringify([playback.file, playback.loop, playback.overrides]), () => {
      const { recording, observations = [] } = /** @type {{recording?: number, observations?: Observation[]}} */ (parseJSON(file, ""));
      if (recording !== 1) throw new Error("not a Squall recording of format 1");
      return new Track(observations, playback);
    });
  }

  /** @param {Scene} scene */
  shelter(scene) {
    const path = shelterFile(scene);
    const file = /** @type {ArrayBuffer | undefined} */ (this.files.get(path));
    return file && this.#once(path, () => new ShelterMap(new Uint8Array(file)));
  }
}
