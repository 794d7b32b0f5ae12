// The peer's side of BenchmarkAgainstQuarks: the median time that three.quarks takes to advance
// a steady shower of so many drops by a frame, and to fill its buffers.
import { MeshBasicMaterial, Scene } from "three";

console.log = () => {}; // it greets on import, and standard output is for the result
const { BatchedRenderer, CircleEmitter, ConstantValue, ParticleSystem, RenderMode } = await import("three.quarks");

const drops = Number(process.argv[3]);
const [fallSeconds, framesPerSecond] = [4, 60];

const shower = new ParticleSystem({
  shape: new CircleEmitter({ radius: 6 }),
  emissionOverTime: new ConstantValue(drops / fallSeconds),
  startLife: new ConstantValue(fallSeconds),
  startSpeed: new ConstantValue(2),
  looping: true,
  duration: fallSeconds,
  worldSpace: true,
  renderMode: RenderMode.StretchedBillBoard,
  material: new MeshBasicMaterial(),
});
const renderer = new BatchedRenderer();
new Scene().add(renderer, shower.emitter);
renderer.addSystem(shower);

function timeFrame() {
  const start = performance.now();
  renderer.update(1 / framesPerSecond);
  return (performance.now() - start) * 1e6;
}

const filling = (fallSeconds + 1) * framesPerSecond;
const steady = Array.from({ length: filling + (drops > 10_000 ? 41 : 2001) }, timeFrame).slice(filling).sort((a, b) => a - b);
if (Math.abs(shower.particleNum / drops - 1) > 0.02) throw new Error(`${shower.particleNum} drops are alive, not ${drops}`);
process.stdout.write(JSON.stringify({ nanoseconds: steady[steady.length >> 1] }));
