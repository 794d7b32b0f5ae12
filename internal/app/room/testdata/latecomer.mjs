// Joins a room with a package's client, and prints the first place's sample at an instant.
import { pathToFileURL } from "node:url";

const [folder, link, time] = process.argv.slice(2);
const { joinRoom } = await import(pathToFileURL(`${folder}/squall-room.js`));
const room = await joinRoom(link);
process.stdout.write(JSON.stringify(room.sample(undefined, Number(time))));
room.close();
