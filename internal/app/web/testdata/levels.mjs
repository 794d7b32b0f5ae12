// Loads a package of many levels that share one shelter map's bytes, and writes what it costs to sample one.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPackage } = await import(pathToFileURL(process.argv[2]));
const { count, map } = JSON.parse(readFileSync(0, "utf8"));

const places = Array.from({ length: count }, (_, i) => ({ id: `level${i}`, scene: `level${i}.glb` }));
const files = new Map(places.map(({ scene }) => [`${scene}@1.shelter`, new Uint8Array(Buffer.from(map, "base64"))]));
files.set("world.json", Buffer.from(JSON.stringify({ format: 1, places })));
const listed = [...files].map(([path, bytes]) => ({ path, size: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") }));
files.set("manifest.json", Buffer.from(JSON.stringify({ format: 1, files: listed, omitted: places.map(({ scene }) => scene) })));

const memory = () => process.memoryUsage().arrayBuffers;
const [start, before] = [performance.now(), memory()];
const result = {};
try {
  const world = await loadPackage(async (path) => files.get(path));
  result.openness = [[4, 1, 4], [12, 1, 12]].map((point) => world.sampler().openness(0, point));
  result.nanoseconds = (performance.now() - start) * 1e6;
  result.bytes = memory() - before;
  result.shared = world.withDocument(world.document, { "other.json": "{}" }).sampler().shelter === world.sampler().shelter;
  await world.read("level0.glb");
} catch (error) {
  result.error = error.message;
}
process.stdout.write(JSON.stringify(result));
