import { lerp } from "./maths.js";
import { Moment } from "./source.js";

/** @import { Source } from "./source.js" */

/** @typedef {{name: string, weight: number}[]} Shares */

/** The weight below which a preset is forgotten, so that chains of cues stay short. */
const negligible = 1e-6;

/** @type {(source: Source, t: number) => Moment} */
export function freeze(source, t) {
  const blend = source.moment(t, new Moment()).turn("", "", 0);
  blend.shares = source.shares(t);
  return blend;
}

/** @type {(shares: Shares, name: string) => number} */
function weightOf(shares, name) {
  for (let i = 0; i < shares.length; i++) if (shares[i].name === name) return shares[i].weight;
  return 0;
}

/** @type {(from: Shares, to: Shares, weight: number) => Shares} */
export function sharesTowards(from, to, weight) {
  return [...to, ...from.filter(({ name }) => !weightOf(to, name))]
    .map(({ name }) => ({ name, weight: lerp(weightOf(from, name), weightOf(to, name), weight) }))
    .filter((share) => share.weight >= negligible);
}

/**
 * Names the preset that weighs most part of the way between two blends. The target wins a tie.
 * @type {(from: Shares, to: Shares, weight: number) => string}
 */
export function heaviestTowards(from, to, weight) {
  let heaviest = "";
  let most = -1;
  for (let i = 0; i < to.length + from.length; i++) {
    const { name } = i < to.length ? to[i] : from[i - to.length];
    const here = lerp(weightOf(from, name), weightOf(to, name), weight);
    if (here > most) {
      heaviest = name;
      most = here;
    }
  }
  return heaviest;
}
