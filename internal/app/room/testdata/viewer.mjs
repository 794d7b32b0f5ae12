// A viewer of the room at a URL. Each line that it prints asks the test to do something to the room.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const [folder, url] = process.argv.slice(2);
const { joinRoom } = await import(pathToFileURL(`${folder}/squall-room.js`));

async function until(holds) {
  for (const start = performance.now(); !holds(); await setTimeout(10)) assert.ok(performance.now() - start < 60000, String(holds));
}

const plain = await joinRoom(folder);
assert.deepEqual([plain.clock.status, plain.release, plain.sample("quay", plain.clock.now()).state], ["local", "", "clear"]);

const room = await joinRoom(url);
const first = room.world;
console.log("apply");
// The listener runs at the very start of the change-over.
const glide = await new Promise((resolve) => room.addEventListener("change", () => {
  const start = room.clock.now();
  resolve({ previous: room.previous, rain: [0, 0.5, 1, 2].map((after) => room.sample("quay", start + after).look.rain) });
}));
assert.ok(glide.previous === first && room.previous === undefined);
assert.ok(glide.rain[0] < glide.rain[1] && glide.rain[1] < glide.rain[2] && glide.rain[3] === 1, String(glide.rain));

console.log("cue");
await until(() => room.world.sampler().state(room.clock.now() + 200) === "fog");
assert.equal((await room.world.read("world.json")).length, room.world.manifest.files.find((file) => file.path === "world.json").size);

console.log("older");
await until(() => /superseded/.test(room.problem) && room.clock.status === "held");
assert.equal(room.sample("quay", room.clock.now()).state, "storm");
console.log("newer");
await until(() => !room.problem && room.clock.status === "running");
room.close();
