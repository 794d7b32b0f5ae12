// Checks of the three.js adapter's thick snow, plants, water and billows, under the example's lights. Each throws if it fails.
import { BatchedMesh, Box3, BoxGeometry, DataTexture, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, MeshStandardMaterial, Raycaster, Vector3 } from "three";
import { camera, level, renderer, scene } from "/examples/three/game.js";
import { weather as examples } from "/examples/three/main.js";
import { loadWorld } from "/examples/three/weather/squall.js";
import { attachWeather } from "/examples/three/weather/squall-three.js";

export { renderer };

examples.dispose();
level.removeFromParent();
scene.fog = null;
scene.background.set(0x0000ff);

const now = Date.now() / 1000;
const observed = (hoursAgo, state) => ({ time: now - 3600 * hoursAgo, state, temperature: -5 });
const blizzard = { recording: 1, observations: [observed(42.2, "clear"), observed(42, "snow_heavy"), observed(2, "snow_heavy"), observed(1.8, "clear")] };
const world = loadWorld({
  format: 2,
  presets: { white: { snowCover: 1 } },
  places: [
    { id: "white", weather: { preset: "white" }, look: { windSpeed: 0 } },
    { id: "pack", weather: { source: "recording", recording: "blizzard.json" }, ground: { snowpack: true }, look: { windSpeed: 0 } },
    { id: "patch", volumes: [{ profile: "precipitation.1", kind: "snow", intensity: 1, position: [0, 3, 0], bounds: [3, 4, 3], epochSeconds: now - 86400 }] },
    { id: "calm", look: { windSpeed: 0 } },
    { id: "gale", look: { windSpeed: 20, windFrom: 270 } },
    { id: "rain", look: { windSpeed: 0, rain: 1 } },
    { id: "dust", look: { dust: 1 } },
  ],
}, { "blizzard.json": blizzard });
const stage = new Group();
scene.add(stage);
const attach = () => attachWeather(scene, world, { shelter: stage });
let weather = attach();

function assert(truth, fault) {
  if (!truth) throw new Error(fault);
}

const paint = (role, more) => new MeshStandardMaterial({ color: 0x803010, userData: { role }, ...more });
const [solid, foliage, water] = [paint(), paint("foliage"), paint("water", { roughness: 0.2 })];

/** A square slab whose top is at a height. */
function slab(material, top = 0, side = 6) {
  const mesh = new Mesh(new BoxGeometry(side, 0.04, side).translate(0, top - 0.02, 0), material);
  mesh.receiveShadow = true;
  return mesh;
}

/** Replaces the level. */
function build(...meshes) {
  stage.clear().add(...meshes);
  weather.expose(stage);
  weather.refreshShelter();
}

function lookFrom(eye, target) {
  camera.position.set(...eye);
  camera.lookAt(...target);
}

/** Draws a frame, and returns its pixels. */
function draw(settings = {}, time = now) {
  Object.assign(weather, { place: "white", quality: "high", thickSnow: true, reducedMotion: false }, settings);
  weather.update(time, camera);
  return render();
}

function render() {
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

const middleOf = (pixels) => pixels.subarray(pixels.length / 2 + 2 * renderer.domElement.width);
const meanOf = (pixels) => pixels.reduce((sum, byte, i) => sum + (i % 4 === 1 ? byte : 0), 0) / (pixels.length / 4);
const apart = (a, b) => a.reduce((sum, byte, i) => sum + Math.abs(byte - b[i]), 0) / a.length;

/** Whether something white stands in the way of a level ray, at a height above a spot. */
function snowAt(height, settings, [x, z] = [0, 0]) {
  lookFrom([x, height, z + 4], [x, height, z]);
  return middleOf(draw(settings))[1] > 120;
}

export function snowHasThickness() {
  build(slab(solid));
  assert(snowAt(0.1), "a full cover is not 10 cm thick");
  assert(!snowAt(0.4), "a full cover is 40 cm thick");
  assert(snowAt(0.1, { quality: "ultra" }), "there is none at ultra quality");
  for (const settings of [{ quality: "balanced" }, { thickSnow: false }, { place: "calm" }]) {
    assert(!snowAt(0.1, settings), `snow is thick with ${JSON.stringify(settings)}`);
  }
}

export function snowIsAsDeepAsTheSnowpack() {
  build(slab(solid, 0, 7));
  const depth = Math.min(world.sampler("pack").at(now).ground.snowDepth, 1);
  assert(depth > 0.5, `the blizzard leaves only ${depth} m`);
  assert(snowAt(0.7 * depth, { place: "pack" }), `a snowpack of ${depth} m is drawn thinner`);
  assert(!snowAt(1.5 * depth, { place: "pack" }), `a snowpack of ${depth} m is drawn thicker`);
}

export function snowKeepsOffWhatHoldsNone() {
  const levels = {
    "on water": [slab(water)],
    "through shallow water": [slab(solid), slab(water, 0.02, 7)],
    "through what is not exposed": [slab(solid), slab(new MeshBasicMaterial({ color: 0 }), 0.02, 7)],
    "on foliage": [slab(foliage)],
    "under a roof": [slab(solid), slab(solid, 3, 7)],
    "under a crown": [slab(solid), slab(foliage, 3, 9)],
  };
  for (const [where, meshes] of Object.entries(levels)) {
    build(...meshes);
    assert(!snowAt(0.1), `snow is thick ${where}`);
  }

  const prop = slab(solid);
  build(slab(solid, -2));
  scene.add(prop);
  const onProp = snowAt(0.1);
  prop.removeFromParent();
  assert(!onProp, "snow is thick on what is no part of the shelter");
}

export function snowLiesOnCopiesAndGroups() {
  const { geometry } = slab(solid);
  const raised = new Matrix4().makeTranslation(0, 1, 0);
  const copies = new InstancedMesh(geometry, solid, 1);
  copies.setMatrixAt(0, raised);
  const batch = new BatchedMesh(1, 24, 36, solid);
  batch.setMatrixAt(batch.addInstance(batch.addGeometry(geometry)), raised);
  for (const [kind, mesh] of Object.entries({ instance: copies, batch, "box of six materials": slab([water, water, solid, water, water, water], 1) })) {
    build(mesh);
    assert(snowAt(1.1), `snow is flat on a raised ${kind}`);
  }
}

export function snowLiesUnderAVolume() {
  build(slab(solid, 0, 30));
  assert(snowAt(0.1, { place: "patch" }), "snow is flat under the volume");
  assert(!snowAt(0.1, { place: "patch" }, [8, 0]), "snow is thick beside the volume");
}

export function snowIsLitAsTheGroundIs() {
  build(slab(solid, 0, 30));
  lookFrom([0, 2, 1], [0, 0, 0]);
  const awning = Object.assign(slab(new MeshBasicMaterial(), 8, 12), { castShadow: true });
  awning.position.set(6, 0, 4.5); // towards the sun
  const brightness = () => [meanOf(draw()), meanOf(draw({ thickSnow: false }))];
  const lit = brightness();
  scene.add(awning);
  const shaded = brightness();
  awning.removeFromParent();
  assert(shaded[0] < lit[0] - 30, `thick snow has ${lit[0]} levels in the sun, and ${shaded[0]} in shadow`);
  for (const [thick, flat] of [lit, shaded]) assert(Math.abs(thick - flat) < 2, `thick snow has ${thick} levels, and flat snow ${flat}`);
}

/** How many times a frame makes the renderer draw, beside the picture itself. */
function passesIn(frame) {
  const { render } = renderer;
  let calls = 0;
  renderer.render = (...args) => {
    calls++;
    render.apply(renderer, args);
  };
  frame();
  renderer.render = render;
  return calls - 1;
}

export function snowIsRebuiltOnlyInSteps() {
  const floor = slab(solid);
  build(floor, slab(solid).translateX(150));
  const home = () => {
    lookFrom([0, 1, 4], [0, 0, 0]);
    return draw();
  };
  const first = home();
  camera.position.x += 0.1;
  assert(passesIn(() => draw({}, now + 1)) === 0, "a small step rebuilds the snow");
  assert(snowAt(0.1, {}, [150, 0]), "the snow does not follow the camera");
  assert(apart(home(), first) === 0, "the picture depends on the frames before it");
  assert(!snowAt(1.1), "snow hangs in the air");
  floor.position.y = 1;
  assert(snowAt(1.1), "the snow does not follow a mesh that moves");
  camera.position.x += 4;
  assert(passesIn(() => draw({ place: "calm" })) === 0, "a frame without snow pays for it");
}

export function snowHidesTheMaps() {
  const texel = (...bytes) => Object.assign(new DataTexture(new Uint8Array(bytes), 1, 1), { needsUpdate: true });
  const mapped = paint(undefined, { aoMap: texel(60, 60, 60, 255), normalMap: texel(40, 128, 220, 255) });
  lookFrom([0, 2, 1], [0, 0, 0]);
  const [plain, cobbled] = [solid, mapped].map((material) => {
    build(slab(material, 0, 30));
    return meanOf(draw({ thickSnow: false }));
  });
  assert(Math.abs(plain - cobbled) < 3, `flat snow has ${plain} levels on a plain floor, and ${cobbled} over relief and occlusion`);
}

export function plantsSway() {
  const pole = (material) => new Mesh(new BoxGeometry(0.3, 8, 0.3, 1, 8).translate(0, 4, 0), material);
  const standsAt = (x, y, settings) => {
    lookFrom([x, y, 4], [x, y, 0]);
    return middleOf(draw({ place: "gale", ...settings }))[2] < 120;
  };
  build(slab(solid), pole(foliage));
  assert(standsAt(0, 0.3), "its foot has moved");
  assert(!standsAt(-0.1, 7.5) && standsAt(0.25, 7.5), "its top does not lean downwind");
  for (const settings of [{ place: "calm" }, { quality: "balanced" }, { reducedMotion: true }]) {
    assert(standsAt(-0.1, 7.5, settings), `it sways with ${JSON.stringify(settings)}`);
  }
  build(slab(solid), pole(solid));
  assert(standsAt(-0.1, 7.5), "a solid pole sways");
}

export function waterRipples() {
  build(slab(water, 0, 30));
  lookFrom([0, 0.7, 2], [0, 0, 0]);
  const change = (place) => {
    const [before, after] = [now, now + 0.4].map((time) => {
      draw({ place }, time);
      weather.object.visible = false;
      const pixels = render();
      weather.object.visible = true;
      return pixels;
    });
    return apart(before, after);
  };
  const [calm, gale, rain] = ["calm", "gale", "rain"].map(change);
  assert(gale > 1.5 * calm && rain > 1.2 * calm, `water changes by ${calm} levels in a calm, ${gale} in a gale and ${rain} in rain`);
}

export function dustBillows() {
  const veiling = (distance) => {
    const wall = new Mesh(new BoxGeometry(200, 200, 0.1).translate(0, 0, -distance), new MeshBasicMaterial({ color: 0 }));
    scene.add(wall);
    const [high, balanced] = ["high", "balanced"].map((quality) => meanOf(draw({ place: "dust", quality })));
    wall.removeFromParent();
    return high - balanced;
  };
  build(slab(solid));
  lookFrom([0, 2, 0], [0, 2, -1]);
  const [near, far] = [veiling(3), veiling(40)];
  assert(Math.abs(near) < 1 && far > 15, `billows add ${near} levels to a near wall, and ${far} to a far one`);
}

export function disposeRestoresTheScene() {
  build(slab(solid), slab(foliage, 1, 1));
  weather.dispose();
  lookFrom([0, 1, 4], [0, 0, 0]);
  const probes = () => {
    const hits = new Raycaster(new Vector3(2, 5, 1), new Vector3(0, -1, 0)).intersectObject(scene);
    return JSON.stringify([hits.map(({ distance }) => distance), new Box3().setFromObject(scene)]);
  };
  const state = () => JSON.stringify([renderer.info.memory, scene.children.length, Object.keys(solid), Object.keys(stage.children[0])]);
  const before = { pixels: render(), probes: probes(), state: state() };

  weather = attach();
  weather.expose(scene);
  draw({ place: "gale" });
  assert(snowAt(0.1), "there is no snow to take away");
  assert(probes() === before.probes, `the snow changes rays and bounds from ${before.probes} to ${probes()}`);
  weather.dispose();
  lookFrom([0, 1, 4], [0, 0, 0]);
  assert(apart(render(), before.pixels) === 0, "the picture is not as it was");
  assert(state() === before.state, `${before.state} has become ${state()}`);
}
