import { clamp, ease } from "./maths.js";
import { distanceOutside, length, Rectangle } from "./plane.js";

/** @import { Place, Vec3, Zone, ZoneSample } from "../squall.js" */
/** @import { Layer } from "./local.js" */

/** The least feather in metres, and the least fade in seconds, that sampling uses. */
export const sharpest = 0.001;

/** A zone, ready to sample. */
export class PlacedZone {
  /**
   * @param {Zone} zone
   * @param {() => Layer} layer Returns the place as it would be with the zone's weather.
   */
  constructor(zone, layer) {
    this.zone = zone;
    this.layer = layer;
    this.area = new Rectangle(zone.outline, zone.feather + sharpest);
  }

  /** @type {(x: number, z: number, margin: number) => boolean} */
  reaches(x, z, margin) {
    return distanceOutside(x, z, this.zone.outline) <= this.zone.feather + sharpest + margin;
  }

  /**
   * The weight before easing.
   * @param {Readonly<Vec3>} point
   */
  progress(point) {
    if (!this.area.holds(point[0], point[2])) return 0;
    const { outline, above, below, feather } = this.zone;
    const across = distanceOutside(point[0], point[2], outline);
    const up = Math.max(0, above - point[1], point[1] - below);
    return Math.max(0, 1 - length(across, up) / Math.max(feather, sharpest));
  }
}

const noAdjust = { rain: 0, fog: 0, temperature: 0 };

/**
 * Readies a place's zones. Zones that change the same share a layer, which is built on first use.
 * @param {Layer} own
 * @param {(place: Place) => Layer} newLayer
 */
export function placeZones(own, newLayer) {
  const clips = own.context.place.clips.map((clip) => ({ ...clip, storms: [] }));
  const place = { ...own.context.place, zones: [], storms: [], clips };
  /** @type {(preset: string, adjust: Place["adjust"]) => string} */
  const keyOf = (preset, { rain, fog, temperature }) => JSON.stringify([preset, rain, fog, temperature]);
  const layers = new Map([[keyOf("", noAdjust), own]]);

  /** @type {(preset: string, adjust: Place["adjust"]) => Layer} */
  const layerOf = (preset, adjust) => {
    const layer = layers.get(keyOf(preset, adjust)) ?? (preset ? heldLayer(preset, adjust) : adjustedLayer(adjust));
    layers.set(keyOf(preset, adjust), layer);
    return layer;
  };
  /** @type {(adjust: Place["adjust"]) => Layer} */
  const adjustedLayer = ({ rain, fog, temperature }) =>
    newLayer({ ...place, adjust: { rain: place.adjust.rain + rain, fog: place.adjust.fog + fog, temperature: place.adjust.temperature + temperature } });
  /** @type {(preset: string, adjust: Place["adjust"]) => Layer} */
  const heldLayer = (preset, adjust) => {
    const layer = newLayer({ ...place, weather: { ...place.weather, source: "manual", preset, target: "", cycling: false } });
    layer.thermometer = layerOf("", adjust);
    return layer;
  };

  return own.context.place.zones.map((zone) => {
    /** @type {Layer | undefined} */
    let layer;
    return new PlacedZone(zone, () => (layer ??= layerOf(zone.preset, place.weather.source === "climate" ? zone.adjust : noAdjust)));
  });
}

/** @type {(zones: PlacedZone[], point: Readonly<Vec3>, into?: ZoneSample[]) => ZoneSample[]} */
export function sampleZones(zones, point, into = []) {
  into.length = zones.length;
  for (let i = 0; i < zones.length; i++) {
    const out = (into[i] ??= { id: "", weight: 0 });
    out.id = zones[i].zone.id;
    out.weight = ease(zones[i].progress(point));
  }
  return into;
}

/**
 * Brings any point into the space that sampling is sound for.
 * @type {(point: Readonly<Vec3>, out: Vec3) => Vec3}
 */
export function inLevel(point, out) {
  const farthest = 1e7;
  for (let axis = 0; axis < 3; axis++) out[axis] = clamp(point[axis] || 0, -farthest, farthest);
  return out;
}
