// Puts the JavaScript clock through steps.json, on a monotonic clock that only the steps move.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { RoomClock } from "../../../assets/web/room/clock.js";

let seconds = 0;
performance.now = () => seconds * 1000;
Date.now = () => 1.8e12;

let clock = new RoomClock();
assert.deepEqual([clock.now(), clock.status, clock.reading()], [1.8e9, "local", undefined]);
assert.equal(clock.receive(1, NaN), false);
for (const step of JSON.parse(readFileSync(new URL("steps.json", import.meta.url), "utf8"))) {
  if (step.receive) assert.equal(clock.receive(...step.receive), !step.refused, step.why);
  if (step.handOnAfter) {
    const reading = structuredClone(clock.reading());
    seconds += step.handOnAfter;
    (clock = new RoomClock()).follow(reading);
  }
  seconds += step.wait ?? 0;
  assert.ok(Math.abs(clock.now() - step.time) < 1e-5, `${step.why}: ${clock.now()}`);
  assert.equal(clock.status, step.status, step.why);
}
