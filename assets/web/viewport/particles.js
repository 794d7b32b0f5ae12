// Emitters, worked out apart from any way of drawing them. The player and the three.js adapter share it.

import { budgets, ParticlePool } from "../squall.js";
import { shareAt } from "../weather/particle/emit.js";
import { carryingWind, motionOf } from "./air.js";
import { Key } from "./cache.js";
import { decodeImage } from "./scene/glb.js";
import { billboardNames, textureNames } from "./tables.js";
import { add, normalised, scaled } from "./vector.js";

/** @import { Emitter, Package, Sampler } from "../squall.js" */
/** @import { Air } from "./air.js" */
/** @import { Light } from "./scene/scene.js" */

/**
 * The authors' own pictures for a place: sRGB, premultiplied. An area is x, y, width and height in pixels.
 * @typedef {{image: ImageBitmap, areas: Map<string, number[]>}} Atlas
 */

const spriteSide = 128, spriteVariants = 4;
/** @type {[number, number]} */
export const spritesSize = [spriteVariants * spriteSide, textureNames.length * spriteSide];

/** The inputs of particle.vert. */
export class Particles {
  #pool = new ParticlePool(0);
  #quality = new Key();
  /** For each particle: its emitter's index, 0, and the two bytes of its variant. */
  bytes = new Uint8Array(0);

  get numbers() {
    return this.#pool.particles;
  }

  /**
   * Returns how many there are, far to near.
   * @param {Air} air
   */
  sample(air) {
    if (this.#quality.changed(air.quality)) this.#pool = new ParticlePool(budgets[air.quality].particles);
    const count = air.reducedMotion ? this.#pool.sample(held(air), 0, air.eye) : this.#pool.sample(air.weather, air.time, air.eye);
    const { numbers } = this, { stride } = ParticlePool;
    if (this.bytes.length !== (4 * numbers.length) / stride) this.bytes = new Uint8Array((4 * numbers.length) / stride);
    for (let i = 0; i < count; i++) {
      numbers[stride * i + 11] *= air.presence;
      this.bytes[4 * i] = numbers[stride * i + 13];
      this.bytes[4 * i + 2] = numbers[stride * i + 14];
      this.bytes[4 * i + 3] = numbers[stride * i + 14] >> 8;
    }
    return count;
  }
}

/**
 * The weather now, as it is felt by particles whose clock has stopped.
 * @param {Air} air
 */
function held(air) {
  const wind = carryingWind(air);
  /** @type {Pick<Sampler, "place" | "windTravel" | "condition">} */
  const weather = {
    place: air.weather.place,
    windTravel: (from, to, into = [0, 0]) => Object.assign(into, [wind[0] * (to - from), wind[1] * (to - from)]),
    condition: (name) => air.weather.condition(name, air.time),
  };
  return /** @type {Sampler} */ (weather);
}

/**
 * An Emitter of particle.vert. One whose own image is missing has its built-in texture.
 * @param {Emitter} emitter
 * @param {Atlas} [atlas]
 */
export function styleOf({ texture, image, billboard, stretch }, atlas) {
  const shared = { billboard: billboardNames.indexOf(billboard), stretch }, area = image && atlas?.areas.get(image.file);
  if (image && atlas && area) {
    const texels = area[2] / image.columns;
    return { ...shared, area: area.map((n) => n / atlas.image.width), sheet: [image.columns, image.rows], texels, aspect: area[3] / image.rows / texels, own: 1, tumble: 0 };
  }
  const rows = textureNames.length, tumble = Number(texture === "leaf" || texture === "flake");
  return { ...shared, area: [0, textureNames.indexOf(texture) / rows, 1, 1 / rows], sheet: [spriteVariants, 1], texels: spriteSide, aspect: 1, own: 0, tumble };
}

/**
 * A lamp for each emitter that gives light, as strong as its rate is now.
 * @type {(air: Air) => Light[]}
 */
export const emitterLights = (air) => air.weather.place.emitters.flatMap((emitter, i) => {
  const strength = Math.max(...emitter.light);
  if (strength === 0 || !emitter.enabled || emitter.rate === 0) return [];
  const turns = 2 * Math.PI * motionOf(air) + i, flicker = air.flashes ? 1 + 0.07 * Math.sin(1.3 * turns) + 0.05 * Math.sin(2.35 * turns) : 1;
  return {
    position: add(emitter.position, scaled(normalised(emitter.direction), 0.7)), color: emitter.light, range: 4 * Math.sqrt(strength), nightOnly: true,
    intensity: flicker * (emitter.follow ? shareAt(emitter.follow, air.weather, air.time) : 1),
  };
});

/** @type {(source: Pick<Package, "manifest" | "read">, place: string) => Promise<Atlas | undefined>} */
export async function loadAtlas(source, place) {
  const index = "atlases/emitters.json";
  if (!source.manifest.files.some((file) => file.path === index)) return undefined;
  const places = new Map(Object.entries(JSON.parse(new TextDecoder().decode(await source.read(index)))));
  const entry = places.get(place);
  return entry && { image: await decodeImage(await source.read(`atlases/${entry.file}`), "premultiply"), areas: new Map(Object.entries(entry.areas)) };
}
