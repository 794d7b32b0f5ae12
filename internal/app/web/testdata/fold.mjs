// Writes the state that each name gives as a preset's, which is its folded form.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadWorld } = await import(pathToFileURL(process.argv[2]));
const states = JSON.parse(readFileSync(0, "utf8")).map((name) => {
  const world = loadWorld({ format: 1, presets: { [name]: {} }, places: [{ id: name, weather: { preset: name } }] });
  return world.sample(name, 0).state;
});
process.stdout.write(JSON.stringify(states));
