import { steer } from "./look.js";
import { degree, lerp, lerpBearing } from "./maths.js";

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
 * Returns the heaviest place in the state that has most weight. The first wins a tie.
 * @param {Part[]} parts
 */
function leadingPlace(parts) {
  let lead = parts[0];
  let most = 0;
  for (const part of parts) {
    const inState = parts.filter((other) => other.sample.state === part.sample.state);
    const behind = inState.reduce((sum, other) => sum + other.weight, 0);
    if (behind > most || (behind === most && part.weight > lead.weight)) {
      lead = part;
      most = behind;
    }
  }
  return lead;
}

/**
 * Keeps running means, so that places that agree give exactly their own numbers.
 * @param {Part[]} parts
 */
export function blendPlaces(parts) {
  const lead = leadingPlace(parts);
  const mean = lead.sample;
  const wind = windOf(mean.look);
  let total = lead.weight;
  let measured = "temperature" in mean ? total : 0; // the weight of the places that have a temperature
  for (const { sample, weight } of parts.filter((part) => part !== lead)) {
    total += weight;
    const share = weight / total;
    const bearing = lerpBearing(mean.look.windFrom, sample.look.windFrom, share);
    moveTowards(mean.conditions, sample.conditions, share);
    moveTowards(mean.look, sample.look, share);
    if (mean.values && sample.values) moveTowards(mean.values, sample.values, share);
    moveTowards(mean.ground, sample.ground, share);

    // A calm has no velocity to give its bearing, so steer leaves this one.
    mean.look.windFrom = bearing;
    moveTowards(wind, windOf(sample.look), share);
    steer(mean.look, ...wind);

    if (sample.temperature !== undefined) {
      measured += weight;
      mean.temperature = lerp(mean.temperature ?? 0, sample.temperature, weight / measured);
    }
  }
  return mean;
}
