// Joins a room with a package's client, and prints the first place's sample at an instant.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, link, time] = process.argv.slice(2);
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
const { joinRoom } = await import(pathToFileURL(join(folder, "squall-room.js")).href);
const room = await joinRoom(link);
process.stdout.write(JSON.stringify(room.sample(undefined, Number(time))));
room.close();
