import { newConditions } from "./conditions.js";
import { newGround } from "./ground.js";
import { copyLook } from "./look.js";
import { DropPool } from "./pool.js";
import { budgetOf } from "./quality.js";
import { intensityAt } from "./volume.js";

/** @import { Place, Query, Sample } from "../squall.js" */

/** @type {(place: Place) => Sample} */
export const newSample = (place) => ({
  place: "", time: 0, state: "", turn: null, conditions: newConditions(), look: copyLook(place.look), ground: newGround(), volumes: [],
});

/** @type {(place: Place, t: number, query: Query, into: Sample) => void} */
export function fillVolumes({ volumes }, t, query, into) {
  const limit = budgetOf(query.quality).volume;
  const pool = query.drops && new DropPool(query.quality);
  into.volumes.length = volumes.length;
  for (let i = 0; i < volumes.length; i++) {
    const out = (into.volumes[i] ??= { id: "", intensity: 0, count: 0 });
    out.id = volumes[i].id;
    out.intensity = intensityAt(volumes[i], t);
    out.count = Math.ceil(limit * out.intensity);
    if (pool) out.drops = listDrops(pool.drops, pool.sample(volumes[i], t));
    else if (out.drops) delete out.drops;
  }
}

/** @type {(numbers: Float32Array, length: number) => number[][]} */
const listDrops = (numbers, length) => Array.from({ length }, (_, i) => [...numbers.subarray(4 * i, 4 * i + 4)]);
