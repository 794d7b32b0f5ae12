// Opens a package or a room with the runtime in a folder, reads every file, and answers the questions on standard input.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, source] = process.argv.slice(2);
const { loadPackage } = await import(pathToFileURL(`${runtime}/squall.js`).href);
const { joinRoom } = await import(pathToFileURL(`${runtime}/squall-room.js`).href);

const room = source.startsWith("http:") ? await joinRoom(source) : undefined;
if (room?.clock.status === "local") throw new Error("the room's time was not heard");
const world = room ? room.world : await loadPackage(source);
for (const { path } of world.manifest.files) await world.read(path);

/** @type {{ place: string, time: number, point: number[] }[]} */
const questions = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(questions.map(({ place, time, point }) => world.sample(place, time, { point }))));
room?.close();
