import { slot as conditionSlot } from "./conditions.js";
import { degree, hash, hashAt, lerp, unit } from "./maths.js";
import { encloses } from "./plane.js";
import { lightningChannel } from "./source.js";
import { fallWeight } from "./staging.js";
import { chance, random, slotSeconds } from "./strike.js";
import { sharpest } from "./zone.js";

/** @import { Strike, Vec2 } from "../squall.js" */
/** @import { PlaceContext } from "./context.js" */
/** @import { StormTrack } from "./storm.js" */
/** @import { PlacedZone } from "./zone.js" */

/**
 * A storm or a zone that has lightning of its own. Given two numbers from 0 to 1, it sets where a
 * bolt at t would land, and returns the level of lightning there.
 * @typedef {(t: number, u: number, v: number, target: Vec2) => number} Striker
 */

/**
 * Lands evenly within the radius.
 * @type {(track: StormTrack) => Striker}
 */
const stormStriker = (track) => (t, u, v, target) => {
  const age = track.age(t);
  const distance = track.storm.radius * Math.sqrt(u);
  track.centre(age, target);
  target[0] -= distance * Math.sin(360 * v * degree);
  target[1] += distance * Math.cos(360 * v * degree);
  return track.weather.level(lightningChannel) * fallWeight(track.fadeAt(age), track.onset);
};

/**
 * Picks a point of the zone's rectangle, which counts only if it is inside the outline.
 * @type {(placed: PlacedZone) => Striker}
 */
const zoneStriker = ({ zone, area, layer }) => (t, u, v, target) => {
  const margin = zone.feather + sharpest;
  target[0] = lerp(area.low[0] + margin, area.high[0] - margin, u);
  target[1] = lerp(area.low[1] + margin, area.high[1] - margin, v);
  return encloses(zone.outline, target[0], target[1]) ? layer().source.level(lightningChannel, t) : 0;
};

/**
 * Lists the storms, and then the zones, whose presets have lightning.
 * @type {(context: PlaceContext, zones: PlacedZone[], storms: StormTrack[]) => Striker[]}
 */
export const findStrikers = (context, zones, storms) => [
  ...storms.filter((track) => track.weather.level(lightningChannel) > 0).map(stormStriker),
  ...zones.filter(({ zone }) => zone.preset && context.preset(zone.preset)[conditionSlot.lightning] > 0).map(zoneStriker),
];

const localStrikeSalt = 0x73746f72;
/** @type {Vec2} */
const target = [0, 0];

/**
 * Offers a slot that the place left empty to each striker in turn, from a random one. A slot still
 * holds one strike at most, so the limit on flashes holds however many storms there are.
 * @type {(strikers: Striker[], placeSeed: number, slot: number) => Strike | undefined}
 */
export function localStrikeIn(strikers, placeSeed, slot) {
  if (!strikers.length) return undefined;
  const slotSeed = hashAt(placeSeed ^ localStrikeSalt, slot);
  for (let turn = 0; turn < strikers.length; turn++) {
    const index = (slotSeed + turn) % strikers.length;
    const seed = hash(slotSeed, index);
    if (unit(seed) >= chance) continue;
    const time = (slot + 0.75 * random(seed, 0)) * slotSeconds;
    if (unit(seed) >= chance * strikers[index](time, random(seed, 1), random(seed, 2), target)) continue;
    return { time, position: [target[0], 0, target[1]], strength: lerp(0.5, 1, random(seed, 3)), seed: hash(seed, 4) };
  }
  return undefined;
}
