// Loads a served package with its own squall.js, as a game would, and samples it under the village's porch.
import { pathToFileURL } from "node:url";

const { loadPackage } = await import(pathToFileURL(process.argv[2]));
const world = await loadPackage(process.argv[3]);
process.stdout.write(JSON.stringify(world.sample("quay", 1.8e9, { point: [-6.5, 1.2, -4.3] })));
