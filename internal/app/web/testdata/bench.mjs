// Times one kind of work in squall.js, and measures what it leaves for the garbage collector.
import { pathToFileURL } from "node:url";
import v8 from "node:v8";

const { loadWorld, DropPool, ParticlePool } = await import(pathToFileURL(process.argv[2]));
const samplerOf = (members) => loadWorld({ format: 1, places: [{ id: "here", ...members }] }).sampler();
const cycle = { sequence: "clear,mist,rain", hold: 8, duration: 10 };

function drops(kind) {
  const [volume] = samplerOf({ volumes: [{ kind, intensity: 1, wind: [0.5, -0.2] }] }).place.volumes;
  const pools = Array.from({ length: Number(process.argv[4] ?? 1) }, () => new DropPool("high"));
  return (t) => {
    for (let i = 0; i < pools.length; i++) pools[i].sample(volume, t);
  };
}

function samples(weather) {
  const sampler = samplerOf({ weather, volumes: [{}] });
  const sample = sampler.at(0);
  return (t) => sampler.at(t, undefined, sample);
}

// The sample of a cycle again, with 64 values that each of its presets changes.
function values() {
  const valuesAt = (figure) => Object.fromEntries(Array.from({ length: 64 }, (_, i) => [`value${i}`, figure + i]));
  const presets = { mist: { values: valuesAt(0.5) }, rain: { values: valuesAt(2) } };
  const sampler = loadWorld({ format: 2, values: valuesAt(0), presets, places: [{ id: "here", weather: cycle, volumes: [{}] }] }).sampler();
  const sample = sampler.at(0);
  return (t) => sampler.at(t, undefined, sample);
}

function particles() {
  const sampler = samplerOf({ weather: cycle, emitters: [{ rate: 1000, lifetime: [2, 2] }] });
  const [pool, eye] = [new ParticlePool(2048), [5, 2, 5]];
  return (t) => pool.sample(sampler, t, eye);
}

const frame = {
  rain: () => drops("rain"), snow: () => drops("snow"), sample: () => samples(cycle), climate: () => samples({ source: "climate" }), values, particles,
}[process.argv[3]]();

function run(frames) {
  const start = performance.now();
  for (let i = 0; i < frames; i++) frame(1.8e9 + i / 60);
  return ((performance.now() - start) * 1e6) / frames;
}

const frames = Math.ceil(2000 / Number(process.argv[4] ?? 1));
const medianOf = (n, measure) => Array.from({ length: n }, measure).sort((a, b) => a - b)[n >> 1];
const heap = () => v8.getHeapStatistics().used_heap_size;

run(2 * frames); // for the compiler
const nanoseconds = medianOf(5, () => run(frames));
const bytes = medianOf(15, () => {
  const [before, few] = [heap(), Math.ceil(frames / 20)];
  run(few);
  return (heap() - before) / few;
});
process.stdout.write(JSON.stringify({ nanoseconds, bytes }));
