import { steer } from "./look.js";
import { degree, lerp } from "./maths.js";

/** @import { Look, Sample, Vec2 } from "../squall.js" */

/** @typedef {{sample: Sample, weight: number}} Part */

/** @type {(look: Look) => Vec2} */
const windOf = ({ windSpeed, windFrom }) => [-windSpeed * Math.sin(windFrom * degree), windSpeed * Math.cos(windFrom * degree)];

/**
 * Moves every number in an object or an array towards its match in another.
 * @type {(mean: object, target: object, share: number) => void}
 */
function moveTowards(mean, target, share) {
  for (const [key, value] of Object.entries(target)) {
    const own = Reflect.get(mean, key);
    if (typeof value === "object") moveTowards(own, value, share);
    else Reflect.set(mean, key, lerp(own, value, share));
  }
}

/**
 * Keeps running means, from the heaviest place in the state that has most weight. The first wins a tie.
 * @param {Part[]} parts
 */
export function blendPlaces(parts) {
  const behind = (/** @type {Part} */ { sample }) => parts.reduce((sum, p) => sum + (p.sample.state === sample.state ? p.weight : 0), 0);
  const lead = parts.reduce((best, p) => ((behind(p) - behind(best) || p.weight - best.weight) > 0 ? p : best));
  const mean = lead.sample;
  const wind = windOf(mean.look);
  let total = lead.weight;
  let measured = "temperature" in mean ? total : 0;
  for (const { sample, weight } of parts.filter((p) => p !== lead)) {
    total += weight;
    moveTowards([mean.conditions, mean.look, mean.ground, wind], [sample.conditions, sample.look, sample.ground, windOf(sample.look)], weight / total);
    steer(mean.look, ...wind);
    if (sample.temperature === undefined) continue;
    measured += weight;
    mean.temperature = lerp(mean.temperature ?? 0, sample.temperature, weight / measured);
  }
  return mean;
}
