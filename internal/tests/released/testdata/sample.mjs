// Loads a package with the squall.js of another folder, reads every file, and answers the questions on standard input.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPackage } = await import(pathToFileURL(`${runtime}/squall.js`).href);
const world = await loadPackage(folder);
for (const { path } of world.manifest.files) await world.read(path);

/** @type {{ place: string, time: number, point: number[] }[]} */
const questions = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(questions.map(({ place, time, point }) => world.sample(place, time, { point }))));
