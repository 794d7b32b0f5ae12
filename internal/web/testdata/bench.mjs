// Times one kind of work in squall.js, and measures what it leaves for the garbage collector.
import { pathToFileURL } from "node:url";
import v8 from "node:v8";

const { loadWorld, DropPool, ParticlePool } = await import(pathToFileURL(process.argv[2]));
const samplerOf = (members) => loadWorld({ format: 1, places: [{ id: "here", ...members }] }).sampler();
const cycle = { sequence: "clear,mist,rain", hold: 8, duration: 10 };

function drops(kind) {
  const [volume] = samplerOf({ volumes: [{ kind, intensity: 1, wind: [0.5, -0.2] }] }).place.volumes;
  const pool = new DropPool("high");
  return (t) => pool.sample(volume, t);
}

function samples(weather) {
  const sampler = samplerOf({ weather, volumes: [{}] });
  const sample = sampler.at(0);
  return (t) => sampler.at(t, undefined, sample);
}

function particles() {
  const sampler = samplerOf({ weather: cycle, emitters: [{ rate: 1000, lifetime: [2, 2] }] });
  const [pool, eye] = [new ParticlePool(2048), [5, 2, 5]];
  return (t) => pool.sample(sampler, t, eye);
}

const frame = {
  rain: () => drops("rain"), snow: () => drops("snow"), sample: () => samples(cycle), climate: () => samples({ source: "climate" }), particles,
}[process.argv[3]]();

function run(frames) {
  const start = performance.now();
  for (let i = 0; i < frames; i++) frame(1.8e9 + i / 60);
  return ((performance.now() - start) * 1e6) / frames;
}

const frames = Math.ceil(3e8 / Math.min(run(3000), run(3000))); // which also warms the compiler up
const nanoseconds = [1, 2, 3, 4, 5].map(() => run(frames)).sort((a, b) => a - b)[2];
const growths = Array.from({ length: 21 }, () => {
  const before = v8.getHeapStatistics().used_heap_size;
  run(200);
  return (v8.getHeapStatistics().used_heap_size - before) / 200;
});
process.stdout.write(JSON.stringify({ nanoseconds, bytes: growths.sort((a, b) => a - b)[10] }));
