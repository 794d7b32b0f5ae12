import { shareAt } from "./particle/emit.js";
import { ParticlePool } from "./particle/pool.js";
import { budgetOf } from "./quality.js";

/** @import { Query, Sample, Sampler } from "../squall.js" */

/** @type {(sampler: Sampler, t: number, query: Query, into: Sample) => void} */
export function fillEmitters(sampler, t, query, into) {
  const { emitters } = sampler.place;
  if (!emitters.length) {
    if (into.emitters) delete into.emitters;
    return;
  }
  const samples = (into.emitters ??= []);
  samples.length = emitters.length;
  for (let i = 0; i < emitters.length; i++) {
    const { id, enabled, rate, follow } = emitters[i];
    const out = (samples[i] ??= { id, rate });
    out.id = id;
    out.rate = enabled ? rate : 0;
    if (enabled && follow) out.rate *= shareAt(follow, sampler, t);
    if (query.drops) out.particles = [];
    else if (out.particles) delete out.particles;
  }
  if (!query.drops) return;
  const pool = new ParticlePool(budgetOf(query.quality).particles);
  for (let i = 0, count = pool.sample(sampler, t); i < count; i++) {
    const p = pool.particles.subarray(ParticlePool.stride * i);
    samples[p[13]].particles?.push([...p.subarray(0, 4), ...p.subarray(7, 13)]);
  }
}
