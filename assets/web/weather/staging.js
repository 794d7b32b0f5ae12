// In a staged place the cloud takes the first half of a turn to wet weather, and what falls takes
// the second. On clearing they change places.

import { conditionCount, slot } from "./conditions.js";
import { ease, lerp } from "./maths.js";
import { hailChannel, lightningChannel, rainChannel, snowfallChannel, windXChannel } from "./source.js";

/** @import { PlaceContext } from "./context.js" */
/** @import { Moment, Source } from "./source.js" */

/**
 * The weight of rain, snow, hail, lightning and what they leave on the ground, in a turn with the given linear progress and onset.
 * @type {(progress: number, onset: number) => number}
 */
export function fallWeight(progress, onset) {
  if (onset === 0) return ease(progress);
  const half = onset > 0 ? Math.max(0, 2 * progress - 1) : Math.min(1, 2 * progress);
  return lerp(ease(progress), ease(half), Math.abs(onset));
}

/**
 * The weight of the sky, the light and the grade.
 * @type {(progress: number, onset: number) => number}
 */
const cloudWeight = (progress, onset) => fallWeight(progress, -onset);

/** @type {(channel: number, progress: number, onset: number) => number} */
export const channelWeight = (channel, progress, onset) => fallWeight(progress, channel >= windXChannel ? 0 : onset);

/**
 * The integral of 1 − ease from 0 to p.
 * @type {(p: number) => number}
 */
const integralOfOneMinusEase = (p) => p - p * p * p * (1 - p / 2);

/**
 * The integral of 1 − fallWeight, from a progress of 0.
 * @type {(progress: number, onset: number) => number}
 */
export function unturned(progress, onset) {
  const even = integralOfOneMinusEase(progress);
  if (onset > 0) return lerp(even, Math.min(progress, 0.5) + integralOfOneMinusEase(Math.max(0, 2 * progress - 1)) / 2, onset);
  if (onset < 0) return lerp(even, integralOfOneMinusEase(Math.min(1, 2 * progress)) / 2, -onset);
  return even;
}

/**
 * Sums what comes out of the cloud.
 * @type {(numbers: Float64Array) => number}
 */
export const falling = (numbers) => numbers[slot.rain] + numbers[slot.snow] + numbers[slot.hail] + numbers[slot.lightning];

/** @type {(source: Pick<Source, "level">, t: number) => number} */
export const fallingAt = (source, t) =>
  source.level(rainChannel, t) + source.level(snowfallChannel, t) + source.level(hailChannel, t) + source.level(lightningChannel, t);

/**
 * Compares what falls at the two ends of a turn. It is 1 from dry to wet weather, −1 from wet to dry,
 * and 0 where both are alike or the place is not staged.
 * @type {(context: PlaceContext, from: number, to: number) => number}
 */
export function onsetOf(context, from, to) {
  const wet = 0.05;
  return context.place.weather.staged ? Math.min(1, to / wet) - Math.min(1, from / wet) : 0;
}

const fallSlots = new Set([slot.rain, slot.snow, slot.hail, slot.lightning, slot.wetness, slot.puddles, slot.snowCover]);
const evenSlots = new Set([slot.wind, slot.fogDensity, slot.dust, conditionCount, conditionCount + 1]);

/**
 * Moves a moment's numbers towards a target's.
 * @type {(moment: Moment, target: Float64Array, progress: number, onset: number) => void}
 */
export function stageNumbers(moment, target, progress, onset) {
  if (onset === 0) {
    moment.blendNumbers(target, ease(progress));
    return;
  }
  const cloud = cloudWeight(progress, onset);
  const fall = fallWeight(progress, onset);
  for (let i = 0; i < target.length; i++) {
    let weight = cloud;
    if (fallSlots.has(i)) weight = fall;
    else if (evenSlots.has(i)) weight = ease(progress);
    moment.numbers[i] = lerp(moment.numbers[i], target[i], weight);
  }
}

/**
 * Moves a moment's numbers, but not its state or turn, towards a target.
 * @type {(moment: Moment, target: Moment, progress: number, onset: number) => void}
 */
export function stageTowards(moment, target, progress, onset) {
  stageNumbers(moment, target.numbers, progress, onset);
  moment.blendValues(target.values, ease(progress));
  moment.steered ||= target.steered;
}

/**
 * Moves a moment towards a zone's or a storm's, which reaches it by the given progress.
 * @type {(context: PlaceContext, moment: Moment, over: Moment, progress: number) => void}
 */
export function layOver(context, moment, over, progress) {
  stageTowards(moment, over, progress, onsetOf(context, falling(moment.numbers), falling(over.numbers)));
}
