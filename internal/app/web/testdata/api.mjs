// Checks what the vectors do not: errors, tolerant reading, cues, pools. Then it writes what Go compares.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const squall = await import(pathToFileURL(process.argv[2]));
const { loadWorld, DropPool, ParticlePool, WorldError } = squall;
const onePlace = (members) => ({ format: 1, places: [{ id: "here", ...members }] });

for (const [document, message] of [
  [onePlace({ volumes: [{ intensity: 1.4 }] }), "places[0].volumes[0].intensity: 1.4 is outside 0–1"],
  [onePlace({ look: { fog: 1 } }), "places[0].look.fog: unknown key"],
  [onePlace({ look: { rain: NaN } }), "look.rain: NaN is outside"],
  [onePlace({ weather: { target: "constructor" } }), 'target: "constructor" is not a preset'],
  [onePlace({ volumes: [{ cycle: {} }] }), "cycle: is refused"],
  [onePlace({ volumes: [{ position: [1, 2] }] }), "has 2 entries and needs 3"],
  [onePlace({ occasions: [{ preset: "snow", from: "02-30", to: "03-01" }] }), 'occasions[0]: "02-30" is not a date'],
  [{ ...onePlace({ zones: [{ id: "bow", outline: [[0, 0], [9, 9], [9, 0], [0, 9]] }] }), format: 2 }, 'the zone "bow" crosses itself'],
  [{ ...onePlace({ storms: [{ id: "lost", path: [] }] }), format: 2 }, 'the storm "lost" has an empty path'],
  [{ ...onePlace({ ground: { snowpack: true } }), format: 2 }, 'the snowpack of "here" needs a temperature'],
  [{ format: 99, tides: 1 }, "format: 99 is newer"],
  [{ format: 1 }, "places: this key is required"],
  ['{"format": 1,}', "not JSON"],
  [null, "where an object should be"],
]) {
  assert.throws(() => loadWorld(document), (error) => error instanceof WorldError && error.message.includes(message), message);
}

const clean = loadWorld(onePlace({ weather: { sequence: ["clear", "rain"], epochSeconds: 1800000000.25 }, scene: { file: "a/b.glb" } }));
const saved = `\ufeff${JSON.stringify(onePlace({ Weather: { sequence: "Clear, RAIN", epochSeconds: "2027-01-15T09:00:00.25+01:00", target: null }, scene: ".\\a\\b.glb" }))}`;
assert.deepEqual(loadWorld(saved).document, clean.document);
assert.deepEqual(loadWorld(clean.document).document, clean.document);
assert.throws(() => clean.document.places[0].weather.sequence.push("dust"), TypeError);
assert.throws(() => clean.sample("there", 0), /no place "there"/);
assert.throws(() => clean.sample("here", NaN), /out of range/);
assert.throws(() => clean.sample("here", 0, { quality: "best" }), /not a quality/);
assert.throws(() => loadWorld(onePlace({ weather: { source: "recording", recording: "oslo.json" } })).sampler(), /with its assets/);
assert.equal(loadWorld('{"format": 1, "presets": {"__proto__": {"rain": 1}}, "places": [{"id": "a", "weather": {"preset": "__proto__"}}]}').sample("a", 0).look.rain, 1);

const cued = clean.withCues("HERE", { at: 1800000000, target: "Storm" });
assert.equal(cued.sample("here", 1800000010).state, "storm");
assert.equal(clean.sample("here", 1800000010).state, "clear");
assert.equal(squall.driveLook(clean.document.places[0].look, clean.preset("storm"), ["lights"]).sunIntensity, 3 * 0.03);
assert.equal(squall.thunderAt({ time: 5, position: [3430, 0, 0] }, [0, 0, 0]), 15);

const directed = (top, members) => ({ format: 2, ...top, places: [{ id: "here", ...members }] });
for (const [document, message] of [
  [directed({}, { plays: [{ clip: "siege" }] }), 'plays[0].clip: "siege" is not a clip'],
  [directed({}, { clips: [{ id: "a" }, { id: "A" }] }), 'clips[1].id: "A" is already'],
  [directed({}, { clips: [{ id: "a", keys: [{ at: 9 }, { at: 3 }] }] }), "keys[1].at: 3 is not after"],
  [directed({ presets: { storm: { values: { bite: 1 } } } }), 'values.bite: "bite" is not one of'],
  [directed({ values: { bite: 1, Bite: 2 } }), 'values.Bite: "Bite" is already'],
  [directed({}, { emitters: [{ follow: "bite" }] }), 'condition: "bite" is unknown'],
]) {
  assert.throws(() => loadWorld(document), (error) => error instanceof WorldError && error.message.includes(message), message);
}
const lake = loadWorld(directed(
  { values: { fishBite: 1 }, presets: { rain_light: { values: { FISHBITE: 3 } } } },
  { clips: [{ id: "Shower", cues: [{ at: 10, target: "Light rain" }] }] },
));
const shower = lake.withPlays("here", { clip: "shower", at: 1000 });
assert.deepEqual([shower.sample("here", 1013).values, lake.sample("here", 1013).values], [{ fishBite: 2 }, { fishBite: 1 }]);
assert.deepEqual(loadWorld(shower.document).sample("here", 1013), shower.sample("here", 1013));
const reused = lake.sample("here", 0);
for (const t of [1013, 1012, 0]) assert.deepEqual(structuredClone(shower.sampler().at(t, undefined, reused)), shower.sample("here", t));
assert.deepEqual(loadWorld(directed({ values: { mana: 5 } })).sampler().at(0, undefined, reused).values, { mana: 5 });
assert.equal(JSON.stringify(shower.sampler().at(1013, undefined, reused).values), '{"fishBite":2}');
const stormy = loadWorld(directed({}, { clips: [{ id: "a", storms: [{ path: [[0, 0]] }, { path: [[0, 0]] }] }] }));
assert.throws(() => stormy.withPlays("here", ...Array(513).fill({ clip: "a", at: 0 })), /1026 storms, and the limit is 1024/);
assert.equal("values" in clean.sampler().at(0, undefined, shower.sample("here", 0)), false);
assert.equal(shower.sampler().next({ condition: "rain" }, 0, 3600), 1010.001);
assert.equal(shower.sampler().next({ condition: "rain" }, 0, 1000), undefined);
assert.throws(() => shower.sampler().crossings({ condition: "fish" }, 0, 1), /"fish" is unknown/);
assert.throws(() => lake.withPlays("here", { clip: "storm", at: 0 }), /plays\[0\].clip: "storm" is not a clip/);
assert.throws(() => lake.withCues("here", { at: 0, target: "strom" }), /cues\[0\].target: "strom" is not a preset/);

// Conditions that a game has made with only the first format's keys still drive a look.
const first = Object.fromEntries(Object.entries(clean.preset("storm")).slice(0, 24));
assert.deepEqual(squall.driveLook(clean.document.places[0].look, first), squall.driveLook(clean.document.places[0].look, clean.preset("storm")));

const calm = loadWorld({ format: 1, places: [350, 10].map((windFrom) => ({ id: `${windFrom}`, look: { windSpeed: 0, windFrom } })) });
assert.equal(calm.blend(0, { 350: 1, 10: 1 }).look.windFrom, 0);
assert.equal(calm.blend(0, { 350: 3, 10: 1 }).look.windFrom, 355);

const camp = loadWorld(onePlace({ volumes: [{ seed: 0 }, { seed: 7, intensity: 1 }], emitters: [{ rate: 200 }, { rate: 200, position: [0.5, 1, 0] }] })).sampler();
const pool = new DropPool("balanced");
for (const i of [0, 1, 0]) {
  const count = pool.sample(camp.place.volumes[i], 5);
  assert.deepEqual([...pool.drops.subarray(0, 4 * count)], camp.at(5, { drops: true, quality: "balanced" }).volumes[i].drops.flat());
}
const particles = new ParticlePool(500);
const count = particles.sample(camp, 5, [3, 1, 0]);
const distances = Array.from({ length: count }, (_, i) => Math.hypot(...[3, 1, 0].map((eye, k) => particles.particles[ParticlePool.stride * i + k] - eye)));
assert.ok(count > 400 && count <= 500 && count === particles.sample(camp, 5), `${count} particles`);
assert.ok(distances.every((d, i) => !i || d <= distances[i - 1] * 1.0001), "far to near");

const { world: document, assets } = JSON.parse(readFileSync(0, "utf8"));
const world = loadWorld(document, new Map(Object.entries(assets).map(([path, data]) => [path, Buffer.from(data, "base64")])));
process.stdout.write(JSON.stringify({ blend: world.blend(1.8e9, { "place 0": 1, "place 1": 3 }), presets: world.presets }));
