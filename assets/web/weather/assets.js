import { parseJSON } from "./read.js";
import { Track } from "./recording/track.js";
import { checkShelter, shelterFile, ShelterMap } from "./shelter.js";

/** @import { Asset, Assets, Playback, Scene } from "../squall.js" */
/** @import { Observation } from "./recording/track.js" */

/** A world's files, and what has been made from them. Worlds that have the same files share one. */
export class Library {
  /** @type {Map<string, Track>} */
  #tracks = new Map();
  /** @type {Map<Asset, {bytes: Uint8Array, map?: ShelterMap}>} Each shelter file that has been checked, with its map once that is used. */
  #shelters = new Map();

  /**
   * @param {Assets} assets
   * @param {Library} [earlier] Supplies the files that assets lacks.
   */
  constructor(assets, earlier) {
    /** @type {Map<string, Asset>} */
    this.files = new Map([...(earlier?.files ?? []), ...(assets instanceof Map ? assets : Object.entries(assets))]);
    for (const file of this.files.values()) {
      const known = earlier && earlier.#shelters.get(file);
      if (known) this.#shelters.set(file, known);
    }
  }

  /**
   * Returns nothing if the recording is missing.
   * @param {Playback} playback
   */
  track(playback) {
    const file = this.files.get(playback.file);
    if (!file) return playback.live && new Track([], playback); // nothing has been fetched yet
    const key = JSON.stringify([playback.file, playback.loop, playback.overrides]);
    const track = this.#tracks.get(key) ?? readTrack(file, playback);
    this.#tracks.set(key, track);
    return track;
  }

  /**
   * Throws if the scene's shelter map is damaged, without decoding it.
   * @param {Scene} scene
   */
  checkShelter(scene) {
    const file = this.files.get(shelterFile(scene));
    if (!file || this.#shelters.has(file)) return;
    const bytes = file instanceof Uint8Array ? file : new Uint8Array(/** @type {ArrayBuffer} */ (file));
    checkShelter(bytes);
    this.#shelters.set(file, { bytes });
  }

  /**
   * Returns the scene's shelter map, which has been checked, and decodes it if this is its first use.
   * @param {Scene} scene
   */
  shelter(scene) {
    const file = this.files.get(shelterFile(scene));
    const known = file && this.#shelters.get(file);
    if (!known) return undefined;
    known.map ??= new ShelterMap(known.bytes);
    return known.map;
  }
}

/** @type {(file: Asset, playback: Playback) => Track} */
function readTrack(file, playback) {
  const { recording, observations = [] } = /** @type {{recording?: number, observations?: Observation[]}} */ (parseJSON(file, ""));
  if (recording !== 1) throw new Error("not a Squall recording of format 1");
  return new Track(observations, playback);
}
