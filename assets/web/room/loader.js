import { loadPackage } from "../squall.js";
import { request } from "./stream.js";

/** @import { Cue, Package } from "../squall.js" */

/**
 * What a room says is current.
 * @typedef {{authority: number, revision: number, release: string, cues?: Record<string, Cue[]>, live?: Record<string, string>}} Message
 */

/** Makes the world of each message. Files go by their hashes, so a browser downloads only those that have changed. */
export class Loader {
  #folder;
  /** @type {{id: string, loaded: Package} | undefined} */
  #release;
  /** @type {Map<string, string>} The text of the files that the room last sent unasked, by hash. */
  pushed = new Map();

  /** @param {URL} folder */
  constructor(folder) {
    this.#folder = folder;
  }

  /** @type {(hash: string) => Promise<Uint8Array<ArrayBuffer>>} */
  async #download(hash) {
    const text = this.pushed.get(hash);
    if (text !== undefined) return new TextEncoder().encode(text);
    const response = await request(new URL(`room/files/${encodeURIComponent(hash)}`, this.#folder));
    return new Uint8Array(await response.arrayBuffer());
  }

  /** @type {(message: Message) => Promise<Package>} */
  async load({ release: id, cues = {}, live = {} }) {
    if (this.#release?.id !== id) {
      // The manifest is asked for with no hash. Its hash is the release's id.
      const loaded = await loadPackage((_, hash = id) => this.#download(hash));
      this.#release = { id, loaded };
    }
    const downloads = Object.entries(live).map(async ([path, hash]) => /** @type {const} */ ([path, await this.#download(hash)]));
    const observations = new Map(await Promise.all(downloads));
    return direct(this.#release.loaded, new Map(Object.entries(cues)), observations);
  }
}

/**
 * Returns a release with the director's cues and the live observations added.
 * @type {(release: Package, cues: Map<string, Cue[]>, observations: Map<string, Uint8Array>) => Package}
 */
function direct(release, cues, observations) {
  if (!cues.size && !observations.size) return release;
  const { document, manifest, read } = release;
  const places = document.places.map((place) => ({ ...place, cues: [...place.cues, ...(cues.get(place.id) ?? [])] }));
  const world = release.withDocument({ ...document, places }, observations.size ? observations : undefined);
  return Object.assign(world, { manifest, read });
}
